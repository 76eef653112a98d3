// There is one work-item for each number.
kernel void square(global const int* numbers, global int* squares) {
    // TODO: find this work-item's index, and square the number there.
}

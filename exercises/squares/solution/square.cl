// There is one work-item for each number.
kernel void square(global const int* numbers, global int* squares) {
    const size_t i = get_global_id(0);
    squares[i] = numbers[i] * numbers[i];
}

kernel void square(global uint* squares) {
    const uint i = get_global_id(0);
    squares[i] = i * i;
}

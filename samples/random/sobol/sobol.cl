// Coordinate i, as a fraction of 2^32, is the XOR of the directions that the bits of i's Gray code pick.
uint coordinate(constant uint* directions, uint i) {
    uint result = 0;
    for (uint code = i ^ i >> 1; code != 0; code >>= 1, ++directions) result ^= code & 1 ? *directions : 0;
    return result;
}

kernel void sobol_scalar(constant uint* directions, global uint* points) {
    const uint i = get_global_id(0), dimension = get_global_id(1);
    points[dimension * get_global_size(0) + i] = coordinate(directions + 32 * dimension, i);
}

// The codes of four points in a row differ only in their two lowest bits, so they share the loop.
kernel void sobol_vector(constant uint* directions, global uint4* points) {
    const uint i = get_global_id(0), dimension = get_global_id(1);
    constant uint* own = directions + 32 * dimension;
    points[dimension * get_global_size(0) + i] = coordinate(own, 4 * i) ^ (uint4)(0, own[0], own[0] ^ own[1], own[1]);
}

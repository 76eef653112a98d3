// One bit a pass, and one work-item for each key. The first n flags mark the zeros and the next n the ones, so their
// scan puts all zeros before all ones, and keeps each kind in order.

kernel void count(global const uint* in, global uint* flags, uint n, uint shift) {
    const uint i = get_global_id(0);
    if (i >= n) return;
    const uint bit = in[i] >> shift & 1;
    flags[i] = 1 - bit;
    flags[n + i] = bit;
}

kernel void scatter(global const uint* in, global uint* out, global const uint* places, uint n, uint shift) {
    const uint i = get_global_id(0);
    if (i < n) out[places[(in[i] >> shift & 1) * n + i]] = in[i];
}

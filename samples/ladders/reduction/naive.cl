// One level of a tree for each launch: n values become n / 2, and every level goes through global memory.
kernel void reduce(global const float* in, global float* sums, uint n) {
    const uint i = get_global_id(0);
    if (2 * i < n) sums[i] = in[2 * i] + (2 * i + 1 < n ? in[2 * i + 1] : 0);
}

kernel void join(global const uint* left, global const uint* right, global uint* out) {
    const size_t i = get_global_id(0);
    out[i] = left[i] ^ right[i];
}

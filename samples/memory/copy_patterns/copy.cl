kernel void copy(global const uint* in, global uint* out, uint width, uint height) {
    const uint x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height) out[y * width + x] = in[y * width + x];
}

// The commonest slip: dimension 0, which varies fastest, walks down the columns.
kernel void copy_swapped(global const uint* in, global uint* out, uint width, uint height) {
    const uint y = get_global_id(0), x = get_global_id(1);
    if (x < width && y < height) out[y * width + x] = in[y * width + x];
}

kernel void copy_bytes(global const uchar* in, global uchar* out, uint width, uint height) {
    const size_t i = get_global_id(0);
    if (i / 4 < width * height) out[i] = in[i];
}

// A buffer starts aligned for any vector type, so it may be read as one. The last few words go singly.
kernel void copy_vectors(global const uint* in, global uint* out, uint width, uint height) {
    const uint i = get_global_id(0), n = width * height;
    if (i < n / 4) ((global uint4*)out)[i] = ((global const uint4*)in)[i];
    if (i < n % 4) out[n - 1 - i] = in[n - 1 - i];
}

// Kernels for using a device at its limits.

// Reverses each group, whatever its shape.
kernel void reverse(global uint* values, local uint* shared) {
    const size_t n = get_local_size(0) * get_local_size(1) * get_local_size(2);
    const size_t me = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
    global uint* ours = values + get_group_id(0) * n;
    shared[me] = ours[me];
    barrier(CLK_LOCAL_MEM_FENCE);
    ours[me] = shared[n - 1 - me];
}

kernel void count_up(global uint* values) { values[get_global_id(0)] = get_local_id(0); }

kernel void fill_local(global uint* values, local uint* shared, uint count) {
    for (uint i = get_local_id(0); i < count; i += get_local_size(0)) shared[i] = values[i];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (uint i = get_local_id(0); i < count; i += get_local_size(0)) values[i] = shared[count - 1 - i];
}

kernel void read_constant(constant uint* table, global uint* places) {
    places[get_global_id(0)] = table[places[get_global_id(0)]];
}

// A place is in units of 1,024 words, so that it fits a uint.
kernel void touch(global uint* large, global const uint* places) {
    large[(size_t)places[get_global_id(0)] * 1024 + 1023] += 1;
}

// section: image
kernel void last_pixels(read_only image2d_t image, global uint4* out, int2 last) {
    const sampler_t sampler = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
    out[0] = read_imageui(image, sampler, last);
    out[1] = read_imageui(image, sampler, last / 2);
}

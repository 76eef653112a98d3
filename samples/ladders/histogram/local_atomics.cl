// Each work-group counts its share in local memory, where atomics are cheap and only its own work-items compete.
kernel void count(global const uchar* pixels, global uint* parts, uint n) {
    local uint bins[256];
    const uint item = get_local_id(0), first = get_group_id(0) * SHARE, end = min(n, first + SHARE);

    for (uint bin = item; bin < 256; bin += GROUP) bins[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = first + item; i < end; i += GROUP) atomic_inc(&bins[pixels[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint bin = item; bin < 256; bin += GROUP) parts[bin * get_num_groups(0) + get_group_id(0)] = bins[bin];
}

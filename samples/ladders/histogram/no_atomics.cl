// Each work-item has a histogram of its own in local memory, so nothing competes and a plain ++ will do. The counters
// are bytes so that they fit, which limits a work-item to 255 pixels.
kernel void count(global const uchar* pixels, global uint* parts, uint n) {
    local uchar bins[256][GROUP];
    const uint item = get_local_id(0), first = get_group_id(0) * SHARE, end = min(n, first + SHARE);

    for (uint bin = 0; bin < 256; ++bin) bins[bin][item] = 0;
    for (uint i = first + item; i < end; i += GROUP) ++bins[pixels[i]][item];
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint bin = item; bin < 256; bin += GROUP) {
        uint sum = 0;
        for (uint owner = 0; owner < GROUP; ++owner)
            sum += bins[bin][(owner + 4 * item) % GROUP];  // in different banks
        parts[bin * get_num_groups(0) + get_group_id(0)] = sum;
    }
}

// `members` lists the region's pixels in the order that they joined, and `count` says how many there are. `waves` has
// for each pixel the wave that reached it, or 0. A work-item takes one member of the last wave, and claims neighbours.
void claim_neighbours(global const uchar4* picture, global uint* waves, global uint* members, global uint* count,
                      int width, int height, uint first, uint wave) {
    const int pixel = members[first + get_global_id(0)];
    for (int side = 0; side < 4; ++side) {
        const int x = pixel % width + (side == 0) - (side == 1), y = pixel / width + (side == 2) - (side == 3);
        if (x < 0 || y < 0 || x >= width || y >= height) continue;
        const int neighbour = y * width + x;
        const uchar4 step = abs_diff(picture[pixel], picture[neighbour]);
        if (max(max(step.x, step.y), step.z) > TOLERANCE) continue;
        // Several members may border on one pixel. The exchange lets exactly one of them list it.
        if (atomic_cmpxchg(&waves[neighbour], 0, wave) == 0) members[atomic_inc(count)] = neighbour;
    }
}

#ifndef ON_DEVICE

kernel void grow(global const uchar4* picture, global uint* waves, global uint* members, global uint* count, int width,
                 int height, uint first, uint last, uint wave) {
    if (first + get_global_id(0) < last) claim_neighbours(picture, waves, members, count, width, height, first, wave);
}

#else

// One work-item does what the host's loop would: it launches a wave, and then itself, to start when the wave has ended.
kernel void grow(global const uchar4* picture, global uint* waves, global uint* members, global uint* count, int width,
                 int height, uint first, uint last, uint wave) {
    if (first == last) return;
    clk_event_t wave_ended;
    const int status = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(last - first), 0,
                                      NULL, &wave_ended, ^{
                                        claim_neighbours(picture, waves, members, count, width, height, first, wave);
                                      });
    if (status != CLK_SUCCESS) return;  // the region stays too small, which the host will find
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &wave_ended, NULL, ^{
      grow(picture, waves, members, count, width, height, last, *count, wave + 1);
    });
    release_event(wave_ended);
}

#endif

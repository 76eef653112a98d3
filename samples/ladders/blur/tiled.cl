// Both passes in one kernel. The picture in between is only a tile, with RADIUS more rows above and below, and stays in
// local memory. Global memory is written once.
kernel void blur(global const float* in, global float* out, int width, int height) {
    local float tile[TILE_HEIGHT + 2 * RADIUS][TILE_WIDTH];
    const int x = get_global_id(0), top = get_group_id(1) * TILE_HEIGHT, column = get_local_id(0);
    in += plane_start(width, height), out += plane_start(width, height);

    for (int row = get_local_id(1); row < TILE_HEIGHT + 2 * RADIUS; row += get_local_size(1)) {
        float sum = 0;
#pragma unroll
        for (int tap = 0; tap < TAPS; ++tap) {
            sum += weights[tap] * pixel(in, x + tap - RADIUS, top + row - RADIUS, width, height);
        }
        tile[row][column] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int row = get_local_id(1); row < TILE_HEIGHT; row += get_local_size(1)) {
        float sum = 0;
#pragma unroll
        for (int tap = 0; tap < TAPS; ++tap) sum += weights[tap] * tile[row + tap][column];
        if (x < width && top + row < height) out[(top + row) * width + x] = sum;
    }
}

// As padded, but the tile is larger than the work-group. Each work-item has many loads on their way at once, and the
// memory sees long runs. A tile is TILE_X wide and TILE_Y high, so that it can follow the shape of a thin matrix.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void transpose(global const float* restrict in,
                                                                         global float* restrict out, uint width,
                                                                         uint height) {
    local float tile[TILE_Y][TILE_X + 1];
    const uint tiles_down = (height + TILE_Y - 1) / TILE_Y;
    const uint left = get_group_id(0) / tiles_down * TILE_X, top = get_group_id(0) % tiles_down * TILE_Y;

    UNROLL
    for (uint turn = 0; turn < TILE_X * TILE_Y / GROUP; ++turn) {
        const uint i = turn * GROUP + get_local_id(0), x = i % TILE_X, y = i / TILE_X;
        tile[y][x] = in[min(top + y, height - 1) * width + min(left + x, width - 1)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (uint turn = 0; turn < TILE_X * TILE_Y / GROUP; ++turn) {
        const uint i = turn * GROUP + get_local_id(0), x = i / TILE_Y, y = i % TILE_Y;
        if (left + x < width && top + y < height) out[(left + x) * height + top + y] = tile[y][x];
    }
}

// As tiled, with one spare column. A column of the tile then lies in different banks, which can be read at once.
kernel void transpose(global const float* in, global float* out, uint width, uint height) {
    local float tile[BLOCK][BLOCK + 1];
    const uint column = get_local_id(0), row = get_local_id(1);
    const uint left = get_group_id(0) * BLOCK, top = get_group_id(1) * BLOCK;

    if (left + column < width && top + row < height) tile[row][column] = in[(top + row) * width + left + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (top + column < height && left + row < width) out[(left + row) * height + top + column] = tile[column][row];
}

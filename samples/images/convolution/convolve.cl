// The filter is ACROSS x DOWN weights. A separable one is two such filters: a row, and then a column.
// Both are constants of the build, so the compiler can unroll the loops.

float4 pixel_at(global const float4* picture, int x, int y, int width, int height) {
    return picture[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
}

// Every work-item fetches all of its neighbours from global memory.
kernel void direct(global const float4* in, global float4* out, constant float* weights, int width, int height) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    float4 sum = 0;
#pragma unroll
    for (int j = 0; j < DOWN; ++j) {
#pragma unroll
        for (int i = 0; i < ACROSS; ++i) {
            sum += weights[j * ACROSS + i] * pixel_at(in, x + i - ACROSS / 2, y + j - DOWN / 2, width, height);
        }
    }
    out[y * width + x] = sum;
}

// A work-group fetches its pixels, and the halo around them, once.
kernel void tiled(global const float4* in, global float4* out, constant float* weights, int width, int height) {
    local float4 tile[EDGE + DOWN - 1][EDGE + ACROSS - 1];
    const int column = get_local_id(0), row = get_local_id(1);
    const int left = get_group_id(0) * EDGE - ACROSS / 2, top = get_group_id(1) * EDGE - DOWN / 2;
    for (int j = row; j < EDGE + DOWN - 1; j += EDGE) {
        for (int i = column; i < EDGE + ACROSS - 1; i += EDGE)
            tile[j][i] = pixel_at(in, left + i, top + j, width, height);
    }
    // Work-items beyond the picture have come this far too: all of a group must reach a barrier.
    barrier(CLK_LOCAL_MEM_FENCE);

    float4 sum = 0;
#pragma unroll
    for (int j = 0; j < DOWN; ++j) {
#pragma unroll
        for (int i = 0; i < ACROSS; ++i) sum += weights[j * ACROSS + i] * tile[row + j][column + i];
    }
    const int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height) out[y * width + x] = sum;
}

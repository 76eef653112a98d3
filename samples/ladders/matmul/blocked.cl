// As tiled, but a work-item keeps BLOCK x BLOCK results in registers. 2 BLOCK reads of local memory now feed BLOCK^2
// multiplications, where two reads fed one.
#define TILE (EDGE * BLOCK)

kernel __attribute__((reqd_work_group_size(EDGE, EDGE, 1))) void matmul(global const REAL* a, global const REAL* b,
                                                                        global REAL* c, uint m, uint n, uint k) {
    local REAL tile_a[TILE][EDGE], tile_b[EDGE][TILE];
    const uint x = get_local_id(0), y = get_local_id(1);
    const uint left = get_group_id(0) * TILE + x, top = get_group_id(1) * TILE + y;

    REAL sums[BLOCK][BLOCK];
    UNROLL
    for (uint i = 0; i < BLOCK * BLOCK; ++i) sums[i / BLOCK][i % BLOCK] = 0;
    for (uint start = 0; start < k; start += EDGE) {
        UNROLL
        for (uint i = 0; i < TILE; i += EDGE) {
            tile_a[y + i][x] = top + i < m && start + x < k ? a[(top + i) * k + start + x] : 0;
            tile_b[y][x + i] = left + i < n && start + y < k ? b[(start + y) * n + left + i] : 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLL
        for (uint step = 0; step < EDGE; ++step) {
            UNROLL
            for (uint i = 0; i < BLOCK; ++i) {
                UNROLL
                for (uint j = 0; j < BLOCK; ++j) sums[i][j] += tile_a[y + i * EDGE][step] * tile_b[step][x + j * EDGE];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    UNROLL
    for (uint i = 0; i < BLOCK; ++i) {
        UNROLL
        for (uint j = 0; j < BLOCK; ++j) {
            const uint row = top + i * EDGE, column = left + j * EDGE;
            if (row < m && column < n) c[row * n + column] = sums[i][j];
        }
    }
}

// A work-group copies a square of A and one of B into local memory, where each value serves EDGE work-items.
kernel __attribute__((reqd_work_group_size(EDGE, EDGE, 1))) void matmul(global const REAL* a, global const REAL* b,
                                                                        global REAL* c, uint m, uint n, uint k) {
    local REAL tile_a[EDGE][EDGE], tile_b[EDGE][EDGE];
    const uint x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);

    REAL sum = 0;
    for (uint start = 0; start < k; start += EDGE) {
        tile_a[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        tile_b[y][x] = column < n && start + y < k ? b[(start + y) * n + column] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLL
        for (uint i = 0; i < EDGE; ++i) sum += tile_a[y][i] * tile_b[i][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < m && column < n) c[row * n + column] = sum;
}

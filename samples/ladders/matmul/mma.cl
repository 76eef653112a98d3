// NVIDIA only. As pipelined, but the multiplying is done by the matrix units, in full double precision, through inline
// PTX. Floats are widened on their way out of local memory.

// A warp's results are PART_M x PART_N.
#define STEPS (TILE_K / 4)
typedef struct {
    double a[PART_M / 8], b[PART_N / 8];
} Operands;

INLINE void read_operands(Operands* operands, local const Slab* slab, int step, uint y, uint x) {
    const uint g = get_local_id(0) % 32 / 4, t = get_local_id(0) % 4;
    UNROLL
    for (int i = 0; i < PART_M / 8; ++i) operands->a[i] = slab->a[4 * step + t][y + 8 * i + g];
    UNROLL
    for (int j = 0; j < PART_N / 8; ++j) operands->b[j] = slab->b[4 * step + t][x + 8 * j + g];
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void matmul(global const REAL* restrict a,
                                                                      global const REAL* restrict b,
                                                                      global REAL* restrict c, int m, int n, int k) {
    local Slab slabs[2];
    const uint warp = get_local_id(0) / 32, lane = get_local_id(0) % 32;
    const uint x = warp % (TILE_N / PART_N) * PART_N, y = warp / (TILE_N / PART_N) * PART_M;

    double sums[PART_M / 16][PART_N / 8][4] = {{{0}}};
    Share share;
    Operands operands[2];
    int start = first_slab_start(k), current = 0;
    fetch(&share, a, b, m, n, k, start, true);
    stash(&slabs[0], &share);
    barrier(CLK_LOCAL_MEM_FENCE);
    read_operands(&operands[0], &slabs[0], 0, y, x);
    // A slab takes so little time that each fetch starts as soon as the last one is stashed.
    if (start + TILE_K < k) fetch(&share, a, b, m, n, k, start + TILE_K, false);
    do {
        start += TILE_K;
        UNROLL
        for (int step = 0; step < STEPS; ++step) {
            if (step == STEPS - 1) {
                current ^= 1;
                stash(&slabs[current], &share);
                if (start + TILE_K < k) fetch(&share, a, b, m, n, k, start + TILE_K, false);
                barrier(CLK_LOCAL_MEM_FENCE);
            }
            read_operands(&operands[(step + 1) % 2], &slabs[current], (step + 1) % STEPS, y, x);
            const Operands* now = &operands[step % 2];
            UNROLL
            for (int i = 0; i < PART_M / 16; ++i) {
                UNROLL
                for (int j = 0; j < PART_N / 8; ++j) multiply_add(sums[i][j], &now->a[2 * i], now->b[j]);
            }
        }
    } while (start < k);

    UNROLL
    for (int i = 0; i < PART_M / 8; ++i) {
        const uint row = get_group_id(1) * TILE_M + y + 8 * i + lane / 4;
        UNROLL
        for (int j = 0; j < PART_N / 8; ++j) {
            const uint column = get_group_id(0) * TILE_N + x + 8 * j + lane % 4 * 2;
            const double* pair = &sums[i / 2][j][i % 2 * 2];
            if (row >= m || column >= n) continue;
#if ALIGNED
            *(global JOINED(REAL, 2)*)&c[row * n + column] = (JOINED(REAL, 2))((REAL)pair[0], (REAL)pair[1]);
#else
            c[row * n + column] = pair[0];
            if (column + 1 < n) c[row * n + column + 1] = pair[1];
#endif
        }
    }
}

// As blocked, but nothing waits for memory. While one slab is multiplied the next is on its way into a second one, and
// while one step's operands are multiplied the next step's are on their way into registers. Loads are 16 bytes wide.

// A work-item's results lie in squares of WIDTH x WIDTH, spread out so that neighbours read neighbouring vectors.
#define SQUARES_M (PART_M / WIDTH)
#define SQUARES_N (PART_N / WIDTH)
#define ACROSS (TILE_N / PART_N)

typedef struct {
    realn a[SQUARES_M], b[SQUARES_N];
} Operands;

INLINE void read_operands(Operands* operands, local const Slab* slab, int step, uint y, uint x) {
    UNROLL
    for (int i = 0; i < SQUARES_M; ++i)
        operands->a[i] = *(local const realn*)&slab->a[step][y + i * (TILE_M / SQUARES_M)];
    UNROLL
    for (int j = 0; j < SQUARES_N; ++j)
        operands->b[j] = *(local const realn*)&slab->b[step][x + j * (TILE_N / SQUARES_N)];
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void matmul(global const REAL* restrict a,
                                                                      global const REAL* restrict b,
                                                                      global REAL* restrict c, int m, int n, int k) {
    local Slab slabs[2];
    // 32 neighbours zigzag over a patch of 4 x 8, and so share more of their operands than a row of 32 would.
    const uint id = get_local_id(0), patch = id / 32;
    const uint x = (patch % (ACROSS / 8) * 8 + id / 2 % 8) * WIDTH;
    const uint y = (patch / (ACROSS / 8) * 4 + id / 16 % 2 * 2 + id % 2) * WIDTH;

    realn sums[PART_M][SQUARES_N];
    UNROLL
    for (int i = 0; i < PART_M; ++i) {
        UNROLL
        for (int j = 0; j < SQUARES_N; ++j) sums[i][j] = 0;
    }

    Share share;
    Operands operands[2];
    int start = first_slab_start(k), current = 0;
    fetch(&share, a, b, m, n, k, start, true);
    stash(&slabs[0], &share);
    barrier(CLK_LOCAL_MEM_FENCE);
    read_operands(&operands[0], &slabs[0], 0, y, x);
    do {
        start += TILE_K;
        if (start < k) fetch(&share, a, b, m, n, k, start, false);
        UNROLL
        for (int step = 0; step < TILE_K; ++step) {
            if (step == TILE_K - 1) {
                current ^= 1;
                stash(&slabs[current], &share);
                barrier(CLK_LOCAL_MEM_FENCE);
            }
            read_operands(&operands[(step + 1) % 2], &slabs[current], (step + 1) % TILE_K, y, x);
            const Operands* now = &operands[step % 2];
            UNROLL
            for (int i = 0; i < PART_M; ++i) {
                UNROLL
                for (int j = 0; j < SQUARES_N; ++j) sums[i][j] += LANE(now->a[i / WIDTH], i % WIDTH) * now->b[j];
            }
        }
    } while (start < k);

    UNROLL
    for (int i = 0; i < PART_M; ++i) {
        const uint row = get_group_id(1) * TILE_M + y + i / WIDTH * (TILE_M / SQUARES_M) + i % WIDTH;
        UNROLL
        for (int j = 0; j < SQUARES_N; ++j) {
            const uint column = get_group_id(0) * TILE_N + x + j * (TILE_N / SQUARES_N);
#if ALIGNED
            if (row < m && column < n) *(global realn*)&c[row * n + column] = sums[i][j];
#else
            UNROLL
            for (int e = 0; e < WIDTH; ++e) {
                if (row < m && column + e < n) c[row * n + column + e] = LANE(sums[i][j], e);
            }
#endif
        }
    }
}

// Shared by the pipelined and mma rungs. A work-group walks along K in slabs: TILE_M x TILE_K of A, and TILE_K x TILE_N
// of B. fetch() starts a slab on its way from global memory, and stash() later puts it into local memory.

#if WIDTH == 2
#define LANE(v, i) ((i) == 0 ? v.x : v.y)
#define FROM_LANES(a) (realn)(a[0], a[1])
#else
#define LANE(v, i) ((i) == 0 ? v.x : (i) == 1 ? v.y : (i) == 2 ? v.z : v.w)
#define FROM_LANES(a) (realn)(a[0], a[1], a[2], a[3])
#endif

#define A_PIECES (TILE_M * TILE_K / WIDTH / GROUP)
#define B_PIECES (TILE_N * TILE_K / WIDTH / GROUP)

// One work-item's share of a slab, in pieces of 16 bytes.
typedef struct {
    realn a[A_PIECES], b[B_PIECES];
} Share;

// A is turned over, so that both parts are read along their rows. The padding spreads a column over the banks.
typedef struct __attribute__((aligned(16))) {
    REAL a[TILE_K][TILE_M + 4], b[TILE_K][TILE_N + 4];
} Slab;

// Only the first slab is ragged: it starts before the matrices do, so that the main loop needs no test.
INLINE int first_slab_start(int k) { return (k - 1) % TILE_K + 1 - TILE_K; }

// Rows and columns past the edge repeat the last one. They feed only results that are never stored.
INLINE void fetch(Share* share, global const REAL* a, global const REAL* b, int m, int n, int k, int start,
                  bool ragged) {
    const uint id = get_local_id(0), top = get_group_id(1) * TILE_M, left = get_group_id(0) * TILE_N;
    UNROLL
    for (int i = 0; i < A_PIECES; ++i) {
        const uint piece = id + i * GROUP;
        const int row = min(top + piece / (TILE_K / WIDTH), (uint)m - 1), column = piece % (TILE_K / WIDTH) * WIDTH;
        global const REAL* from = a + (row * k + column) + start;
#if ALIGNED
        share->a[i] = ragged && start + column < 0 ? (realn)(0) : *(global const realn*)from;
#else
        REAL values[WIDTH];
        UNROLL
        for (int j = 0; j < WIDTH; ++j) values[j] = ragged && start + column + j < 0 ? 0 : from[j];
        share->a[i] = FROM_LANES(values);
#endif
    }
    UNROLL
    for (int i = 0; i < B_PIECES; ++i) {
        const uint piece = id + i * GROUP, column = left + piece % (TILE_N / WIDTH) * WIDTH;
        const int row = start + (int)(piece / (TILE_N / WIDTH));
        global const REAL* from = b + row * n;
#if ALIGNED
        share->b[i] = ragged && row < 0 ? (realn)(0) : *(global const realn*)(from + min(column, (uint)n - WIDTH));
#else
        REAL values[WIDTH];
        UNROLL
        for (int j = 0; j < WIDTH; ++j) values[j] = ragged && row < 0 ? 0 : from[min(column + j, (uint)n - 1)];
        share->b[i] = FROM_LANES(values);
#endif
    }
}

INLINE void stash(local Slab* slab, const Share* share) {
    const uint id = get_local_id(0);
    UNROLL
    for (int i = 0; i < A_PIECES; ++i) {
        const uint piece = id + i * GROUP, row = piece / (TILE_K / WIDTH), column = piece % (TILE_K / WIDTH) * WIDTH;
        UNROLL
        for (int j = 0; j < WIDTH; ++j) slab->a[column + j][row] = LANE(share->a[i], j);
    }
    UNROLL
    for (int i = 0; i < B_PIECES; ++i) {
        const uint piece = id + i * GROUP, row = piece / (TILE_N / WIDTH), column = piece % (TILE_N / WIDTH) * WIDTH;
        *(local realn*)&slab->b[row][column] = share->b[i];
    }
}

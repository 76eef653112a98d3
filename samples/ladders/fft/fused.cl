// A pass has a radix of hundreds or thousands, so that one or two trips through global memory are enough. A work-group
// transforms COLUMNS columns of RADIX points, with ITEMS work-items for each. It does so by Stockham's algorithm again,
// in stages that keep the points in registers, and use local memory only to hand them from one stage to the next.

// A work-item takes TURNS of a stage's butterflies. One that lies past the end repeats the last, and is never written.
#define TURNS(radix) ((RADIX / radix + ITEMS - 1) / ITEMS)
#define IS_REAL(radix) (RADIX / radix % ITEMS == 0 || item + turn * ITEMS < RADIX / radix)
#define BUTTERFLY(radix) (IS_REAL(radix) ? item + turn * ITEMS : RADIX / radix - 1)
#define FOR_EACH_POINT(radix)                               \
    UNROLL                                                  \
    for (uint turn = 0; turn < TURNS(radix); ++turn) UNROLL \
    for (uint r = 0; r < radix; ++r)
#define POINT(radix) points[turn * radix + r]
#define ROW(radix) (BUTTERFLY(radix) + r * (RADIX / radix))
#define NEXT_ROW(radix, done) (BUTTERFLY(radix) / (done) * (done) * radix + BUTTERFLY(radix) % (done) + r * (done))

// Neighbouring work-items must touch neighbouring addresses, whether those lie across the columns or along them.
#define TAKE_PLACE(across)                                                               \
    column = (across) ? (uint)get_local_id(0) % COLUMNS : (uint)get_local_id(0) / ITEMS; \
    item = (across) ? (uint)get_local_id(0) / COLUMNS % ITEMS : (uint)get_local_id(0) % ITEMS;

// Padding keeps both a stage's strided writes and neighbouring columns on different banks.
#define PLANE(row) plane[column][(row) + (row) / 32]

// The real parts go first and the imaginary parts after them, which halves the local memory. On a CPU,
// FRESH is `volatile`: PoCL 7.1 would repeat the reads after the barrier, when the plane holds something else.
#define HAND_OVER(part, from, before, to)                                      \
    TAKE_PLACE(is_across)                                                      \
    FOR_EACH_POINT (from) {                                                    \
        if (IS_REAL(from)) PLANE(NEXT_ROW(from, before)) = POINT(from).part;   \
    }                                                                          \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    TAKE_PLACE(pass.done > 1)                                                  \
    FOR_EACH_POINT (to) POINT(to).part = *(FRESH local float*)&PLANE(ROW(to)); \
    barrier(CLK_LOCAL_MEM_FENCE);
#define EXCHANGE(from, before, to) \
    HAND_OVER(x, from, before, to) \
    HAND_OVER(y, from, before, to) \
    is_across = pass.done > 1;

#define BUTTERFLIES(radix) \
    UNROLL                 \
    for (uint turn = 0; turn < TURNS(radix); ++turn) JOINED(dft, radix)(&points[turn * radix]);
#define STAGE(radix, done, previous)                                                                         \
    EXCHANGE(previous, done / previous, radix)                                                               \
    FOR_EACH_POINT (radix) {                                                                                 \
        if (r > 0) POINT(radix) = product(POINT(radix), stage_twiddles[r * done + BUTTERFLY(radix) % done]); \
    }                                                                                                        \
    BUTTERFLIES(radix)

kernel __attribute__((reqd_work_group_size(COLUMNS * ITEMS, 1, 1))) void transform(
    PASS_ARGUMENTS, global const float2* restrict stage_twiddles) {
    local float plane[COLUMNS][PITCH];
    Pass pass = make_pass(PASS);
    const uint first_column = get_group_id(0) * COLUMNS;
    float2 points[POINTS];
    uint column, item;

    bool is_across = RADIX < pass.length;
    TAKE_PLACE(is_across)
    FOR_EACH_POINT (FIRST)
        POINT(FIRST) = load(pass, in, twiddles, chirp, min(first_column + column, columns - 1), ROW(FIRST));
    BUTTERFLIES(FIRST)
    LATER_STAGES
#if BOTH_WAYS
    const uint width = pass.length / RADIX;
    FOR_EACH_POINT (LAST)
        POINT(LAST) = turned(POINT(LAST), spectrum, (first_column + column) % width + ROW(LAST) * width);
    turn_back(&pass);
    EXCHANGE(LAST, RADIX / LAST, FIRST)
    BUTTERFLIES(FIRST)
    LATER_STAGES
#endif
    if (first_column + column >= columns) return;
    FOR_EACH_POINT (LAST) {
        if (IS_REAL(LAST)) store(pass, out, chirp, spectrum, first_column + column, ROW(LAST), POINT(LAST));
    }
}

// A pass has a radix of hundreds or thousands, so that one or two trips through global memory are enough. A work-group
// transforms COLUMNS columns of RADIX points, with ITEMS work-items for each. It does so by Stockham's algorithm again,
// in STAGES that keep the points in registers, and use local memory only to hand them from one stage to the next.

// A work-item's butterflies in a stage. The last may lie past the column's end.
#define FOR_EACH_POINT(radix, item)                                           \
    UNROLL for (uint turn = 0; turn < (RADIX / radix + ITEMS - 1) / ITEMS; ++turn) \
        UNROLL for (uint r = 0; r < radix; ++r)                               \
            if (RADIX / radix % ITEMS == 0 || item + turn * ITEMS < RADIX / radix)
#define POINT(radix) points[turn * radix + r]
#define READ_ROW(radix, item) (item + turn * ITEMS + r * (RADIX / radix))
#define WRITTEN_ROW(radix, done, item) \
    ((item + turn * ITEMS) / (done) * (done) * radix + (item + turn * ITEMS) % (done) + r * (done))

// Padding keeps both a stage's strided writes and neighbouring columns on different banks.
#define PADDED(row) ((row) + (row) / 32)

typedef struct {
    uint column, item;
} Place;

// Neighbouring work-items must touch neighbouring addresses, whether those lie across the columns or along them.
INLINE Place place(bool across) {
    const uint id = get_local_id(0);
    const Place result = {across ? id % COLUMNS : id / ITEMS, across ? id / COLUMNS : id % ITEMS};
    return result;
}

// The real parts go first and the imaginary parts after them, which halves the local memory.
#define HAND_OVER(part, from_radix, from_done, to_radix)                                                   \
    FOR_EACH_POINT(from_radix, from.item)                                                                  \
        plane[from.column][PADDED(WRITTEN_ROW(from_radix, from_done, from.item))] = POINT(from_radix).part; \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                          \
    FOR_EACH_POINT(to_radix, at.item) POINT(to_radix).part = plane[at.column][PADDED(READ_ROW(to_radix, at.item))];

#define EXCHANGE(from_radix, from_done, to_radix)       \
    {                                                   \
        const Place from = at;                          \
        at = place(pass.done > 1);                      \
        if (plane_in_use) barrier(CLK_LOCAL_MEM_FENCE); \
        HAND_OVER(x, from_radix, from_done, to_radix)   \
        barrier(CLK_LOCAL_MEM_FENCE);                   \
        HAND_OVER(y, from_radix, from_done, to_radix)   \
        plane_in_use = true;                            \
    }

#define STAGE(radix, done, previous)                                                                          \
    if (done > 1) {                                                                                           \
        EXCHANGE(previous, (done > 1 ? done / previous : 1), radix)                                           \
        FOR_EACH_POINT(radix, at.item) {                                                                      \
            if (r > 0) POINT(radix) = product(POINT(radix), stage_twiddles[r * done + (at.item + turn * ITEMS) % done]); \
        }                                                                                                     \
    }                                                                                                         \
    UNROLL for (uint turn = 0; turn < (RADIX / radix + ITEMS - 1) / ITEMS; ++turn) dft##radix(&points[turn * radix]);

kernel __attribute__((reqd_work_group_size(COLUMNS * ITEMS, 1, 1)))
void transform(PASS_ARGUMENTS, global const float2* restrict stage_twiddles) {
    local float plane[COLUMNS][PITCH];
    const Pass pass = PASS;
    const uint first_column = get_group_id(0) * COLUMNS;
    bool plane_in_use = false;
    float2 points[POINTS];
    UNROLL for (uint i = 0; i < POINTS; ++i) points[i] = 0;

    Place at = place(RADIX < pass.length);
    FOR_EACH_POINT(FIRST, at.item) {
        POINT(FIRST) = load(pass, in, twiddles, chirp, min(first_column + at.column, columns - 1), READ_ROW(FIRST, at.item));
    }
    STAGES
#if BOTH_WAYS  // All of Bluestein's algorithm fits into this one pass.
    FOR_EACH_POINT(LAST, at.item) POINT(LAST) = turned(POINT(LAST), spectrum, READ_ROW(LAST, at.item));
    EXCHANGE(LAST, RADIX / LAST, FIRST)
    STAGES
#endif
    if (first_column + at.column >= columns) return;
    FOR_EACH_POINT(LAST, at.item) {
        store(pass, out, chirp, spectrum, first_column + at.column, READ_ROW(LAST, at.item), POINT(LAST));
    }
}

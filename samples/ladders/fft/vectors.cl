// The form for CPUs. The passes and stages are those of fused, but one work-item does all the butterflies of its
// COLUMNS columns, one column in each lane of the CPU's own vectors. No shuffling between lanes is needed, and no barrier.

// Where a pass's columns lie side by side, a row of them is one vector.
#define SIDE_BY_SIDE(count) ((count) % COLUMNS == 0)

typedef union {
    Complex all;
    float2 at[COLUMNS];
} Row;

INLINE Complex load_row(Pass pass, global const float2* in, global const float2* twiddles, global const float2* chirp,
                        uint first, uint columns, uint row) {
    const uint width = pass.length / RADIX;
    if (!pass.starts && SIDE_BY_SIDE(width) && (pass.done == 1 || SIDE_BY_SIDE(pass.done))) {
        const Complex value = VECTOR_AT(in + first / width * pass.length + first % width + row * width);
        if (pass.done == 1 || row == 0) return value;
        const Complex twiddle = VECTOR_AT(twiddles + first % pass.done + row * pass.done);
        Complex cosine = twiddle, sine = twiddle;
        cosine.odd = twiddle.even;
        sine.even = twiddle.odd;
        return value * cosine + times_i(value) * sine;
    }
    Row lanes;
    UNROLL for (uint i = 0; i < COLUMNS; ++i) lanes.at[i] = load(pass, in, twiddles, chirp, min(first + i, columns - 1), row);
    return lanes.all;
}

INLINE void store_row(Pass pass, global float2* out, global const float2* chirp, global const float2* spectrum, uint first,
                      uint columns, uint row, local const Complex* value) {
    if (!pass.turns && !pass.ends && SIDE_BY_SIDE(pass.done)) {
        VECTOR_AT(out + first / pass.done * pass.done * RADIX + first % pass.done + row * pass.done) = *value;
        return;
    }
    UNROLL for (uint i = 0; i < COLUMNS; ++i) {
        if (first + i < columns) store(pass, out, chirp, spectrum, first + i, row, ((local const float2*)value)[i]);
    }
}

#define STAGE(radix, done, previous)                                                            \
    for (uint j = 0; j < RADIX / radix; ++j) {                                                  \
        Complex points[radix];                                                                  \
        UNROLL for (uint r = 0; r < radix; ++r) {                                               \
            points[r] = rows[now][j + r * (RADIX / radix)];                                     \
            if (done > 1 && r > 0) points[r] = times(points[r], stage_twiddles[r * done + j % done]); \
        }                                                                                       \
        dft##radix(points);                                                                     \
        UNROLL for (uint r = 0; r < radix; ++r) rows[1 - now][j / done * done * radix + j % done + r * done] = points[r]; \
    }                                                                                           \
    now = 1 - now;

kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void transform(PASS_ARGUMENTS, global const float2* restrict stage_twiddles) {
    local Complex rows[2][RADIX];
    const Pass pass = PASS;
    const uint first = get_global_id(0) * COLUMNS;
    uint now = 0;

    for (uint row = 0; row < RADIX; ++row) rows[now][row] = load_row(pass, in, twiddles, chirp, first, columns, row);
    STAGES
#if BOTH_WAYS
    for (uint row = 0; row < RADIX; ++row) {
        Complex value = times(rows[now][row], spectrum[row]);
        value.odd = -value.odd;
        rows[now][row] = value;
    }
    STAGES
#endif
    for (uint row = 0; row < RADIX; ++row) store_row(pass, out, chirp, spectrum, first, columns, row, &rows[now][row]);
}

// The form for CPUs. The passes and stages are those of fused, but one work-item does all the butterflies of its
// COLUMNS columns, one column in each lane of the CPU's own vectors. No shuffling between lanes is needed, and no
// barrier.

// Where a pass's columns lie side by side, a row of them is one vector.
#define SIDE_BY_SIDE(count) ((count) % COLUMNS == 0)

typedef union {
    Complex all;
    float2 at[COLUMNS];
} Row;

INLINE Complex lane_products(Complex a, Complex b) {
    Complex real = b, imaginary = b;
    real.odd = b.even;
    imaginary.even = b.odd;
    return a * real + times_i(a) * imaginary;
}

INLINE Complex load_row(Pass pass, global const float2* in, global const float2* twiddles, global const float2* chirp,
                        uint first, uint columns, uint row) {
    const uint width = pass.length / RADIX;
    if (!pass.starts && SIDE_BY_SIDE(width) && (pass.done == 1 || SIDE_BY_SIDE(pass.done))) {
        const Complex value = VECTOR_AT(in + first / width * pass.length + first % width + row * width);
        if (pass.done == 1) return value;
        global const float2* factors = twiddles + first % pass.done;
        const Complex fine = VECTOR_AT(factors + FINE(row) * pass.done);
        return lane_products(value,
                             RADIX <= 32 ? fine : lane_products(fine, VECTOR_AT(factors + COARSE(row) * pass.done)));
    }
    Row lanes;
    UNROLL
    for (uint i = 0; i < COLUMNS; ++i) lanes.at[i] = load(pass, in, twiddles, chirp, min(first + i, columns - 1), row);
    return lanes.all;
}

INLINE void store_row(Pass pass, global float2* out, global const float2* chirp, global const float2* spectrum,
                      uint first, uint columns, uint row, local const Complex* value) {
    if (!pass.ends && SIDE_BY_SIDE(pass.done)) {
        global float2* to = out + first / pass.done * pass.done * RADIX + first % pass.done + row * pass.done;
        // A sequence that is too long for the caches may as well go round them, unless its lines were just read.
        if (pass.length >= 1 << 18 && !IN_PLACE) {
            STREAM(*value, to);
        } else {
            VECTOR_AT(to) = *value;
        }
        return;
    }
    UNROLL
    for (uint i = 0; i < COLUMNS; ++i) {
        if (first + i < columns) store(pass, out, chirp, spectrum, first + i, row, ((local const float2*)value)[i]);
    }
}

#define STAGE(radix, done, previous)                                                                               \
    for (uint j = 0; j < RADIX / radix; ++j) {                                                                     \
        Complex points[radix];                                                                                     \
        UNROLL                                                                                                     \
        for (uint r = 0; r < radix; ++r) {                                                                         \
            points[r] = rows[now][j + r * (RADIX / radix)];                                                        \
            if (done > 1 && r > 0) points[r] = times(points[r], stage_twiddles[r * done + j % done]);              \
        }                                                                                                          \
        JOINED(dft, radix)(points);                                                                                \
        UNROLL                                                                                                     \
        for (uint r = 0; r < radix; ++r) rows[1 - now][j / done * done * radix + j % done + r * done] = points[r]; \
    }                                                                                                              \
    now = 1 - now;

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void transform(PASS_ARGUMENTS,
                                                                     global const float2* restrict stage_twiddles) {
    local Complex rows[2][RADIX];
    Pass pass = make_pass(PASS);
    const uint first = get_global_id(0) * COLUMNS;
    uint now = 0;

    for (uint row = 0; row < RADIX; ++row) rows[now][row] = load_row(pass, in, twiddles, chirp, first, columns, row);
    STAGE(FIRST, 1, 1)
    LATER_STAGES
#if BOTH_WAYS
    const uint width = pass.length / RADIX;
    for (uint row = 0; row < RADIX; ++row) {
        Row factors;
        UNROLL
        for (uint i = 0; i < COLUMNS; ++i) factors.at[i] = spectrum[(first + i) % width + row * width];
        Complex value = lane_products(rows[now][row], factors.all);
        value.odd = -value.odd;
        rows[now][row] = value;
    }
    turn_back(&pass);
    STAGE(FIRST, 1, 1)
    LATER_STAGES
#endif
    for (uint row = 0; row < RADIX; ++row) store_row(pass, out, chirp, spectrum, first, columns, row, &rows[now][row]);
}

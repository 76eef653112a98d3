// The form for CPUs. A work-item reads STREAMS rows side by side in the CPU's own vectors: one load of x serves them
// all, and the prefetcher follows several streams at once. It repeats that until it has done `share` rows.

INLINE float sum4(float4 v) { return v.x + v.z + (v.y + v.w); }
INLINE float sum8(float8 v) { return sum4(v.lo + v.hi); }
INLINE float sum16(float16 v) { return sum8(v.lo + v.hi); }

kernel void matvec(global const float* restrict a, global const float* restrict x, global float* restrict y, uint rows,
                   uint columns, uint share) {
    const uint first = get_global_id(0) * share, last = min(first + share, rows);
    const size_t whole = columns - columns % WIDTH;
    for (uint top = first; top < last; top += STREAMS) {
        global const float* lines[STREAMS];
        realn sums[STREAMS];
        UNROLL
        for (uint r = 0; r < STREAMS; ++r) {
            lines[r] = a + (size_t)min(top + r, last - 1) * columns;
            sums[r] = 0;
        }
        for (size_t i = 0; i < whole; i += WIDTH) {
            UNROLL
            for (uint r = 0; r < STREAMS; ++r) sums[r] += VECTOR_AT(lines[r] + i) * VECTOR_AT(x + i);
        }
        UNROLL
        for (uint r = 0; r < STREAMS; ++r) {
            float sum = whole > 0 ? JOINED(sum, WIDTH)(sums[r]) : 0;
            for (size_t i = whole; i < columns; ++i) sum += lines[r][i] * x[i];
            if (top + r < last) y[top + r] = sum;
        }
    }
}

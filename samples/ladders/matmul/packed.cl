// The form for CPUs, where local memory is only more cache and barriers are costly. B is copied into panels that are
// read straight through, and a work-item keeps ROWS x VECTORS of the CPU's own vectors in registers.
// Both kernels cover rows `start` to `start + depth` of B, so that a panel stays in the cache.
#define PANEL (VECTORS * WIDTH)

kernel void pack(global const REAL* b, global realn* panels, uint n, uint start, uint depth) {
    const uint first = get_global_id(0) * PACKED_ROWS, last = min(first + PACKED_ROWS, depth);
    const uint left = get_global_id(1) * PACKED_COLUMNS, right = min(left + PACKED_COLUMNS, n);
    for (uint column = left; column < right; column += PANEL) {
        for (uint i = first; i < last; ++i) {
            global const REAL* from = b + (size_t)(start + i) * n + column;
            global realn* to = panels + ((size_t)(column / PANEL) * depth + i) * VECTORS;
            if (column + PANEL <= n) {
                UNROLL
                for (uint j = 0; j < VECTORS; ++j) to[j] = VECTOR_AT(from + j * WIDTH);
            } else {
                for (uint j = 0; j < PANEL; ++j) ((global REAL*)to)[j] = column + j < n ? from[j] : 0;
            }
        }
    }
}

kernel void matmul(global const REAL* a, global const realn* panels, global REAL* c, uint m, uint n, uint k, uint start,
                   uint depth) {
    const uint top = get_global_id(0) * ROWS, left = get_global_id(1) * PANEL;
    global const realn* panel = panels + get_global_id(1) * depth * VECTORS;
    global const REAL* rows[ROWS];
    realn sums[ROWS][VECTORS];
    UNROLL
    for (uint i = 0; i < ROWS; ++i) {
        rows[i] = a + (size_t)min(top + i, m - 1) * k + start;
        UNROLL
        for (uint j = 0; j < VECTORS; ++j) sums[i][j] = 0;
    }

    for (size_t step = 0; step < depth; ++step) {
        UNROLL
        for (uint i = 0; i < ROWS; ++i) {
            UNROLL
            for (uint j = 0; j < VECTORS; ++j) sums[i][j] += rows[i][step] * panel[step * VECTORS + j];
        }
    }

    // A copy that may be indexed freely, so that `sums` itself never has to leave the registers.
    Vector results[ROWS][VECTORS];
    UNROLL
    for (uint i = 0; i < ROWS; ++i) {
        UNROLL
        for (uint j = 0; j < VECTORS; ++j) results[i][j].all = sums[i][j];
    }
    const uint width = min(n - left, (uint)PANEL);
    for (uint i = 0; i < min(m - top, (uint)ROWS); ++i) {
        global REAL* to = c + (size_t)(top + i) * n + left;
        uint j = 0;
        for (; j + WIDTH <= width; j += WIDTH)
            VECTOR_AT(to + j) = results[i][j / WIDTH].all + (start > 0 ? VECTOR_AT(to + j) : (realn)(0));
        for (; j < width; ++j) to[j] = results[i][j / WIDTH].at[j % WIDTH] + (start > 0 ? to[j] : 0);
    }
}

// The form for CPUs. A square of 16 x 16 is turned over in vector registers, so that whole cache lines are read and
// whole cache lines are written. One work-item does a tile of many squares.

// Dealing the elements out, evens before odds, moves one bit of each index. Four deals swap row and column.
INLINE void deal(const float16* from, float16* to) {
    UNROLL
    for (uint i = 0; i < 8; ++i) {
        to[i] = (float16)(from[2 * i].even, from[2 * i + 1].even);
        to[i + 8] = (float16)(from[2 * i].odd, from[2 * i + 1].odd);
    }
}

INLINE void transpose_square(global const float* in, global float* out, size_t width, size_t height) {
    float16 rows[16], dealt[16];
    UNROLL
    for (uint i = 0; i < 16; ++i) rows[i] = VECTOR_AT(in + i * width);
    deal(rows, dealt);
    deal(dealt, rows);
    deal(rows, dealt);
    deal(dealt, rows);
    UNROLL
    for (uint i = 0; i < 16; ++i) {
#if STREAMING
        STREAM(rows[i], out + i * height);
#else
        VECTOR_AT(out + i * height) = rows[i];
#endif
    }
}

kernel void transpose(global const float* restrict in, global float* restrict out, uint width, uint height) {
    const size_t left = get_global_id(0) * TILE_X, right = min(left + TILE_X, (size_t)width);
    const size_t top = get_global_id(1) * TILE_Y, bottom = min(top + TILE_Y, (size_t)height);
    const size_t squares_right = right - (right - left) % 16, squares_bottom = bottom - (bottom - top) % 16;

    for (size_t x = left; x < squares_right; x += 16) {
        for (size_t y = top; y < squares_bottom; y += 16)
            transpose_square(in + y * width + x, out + x * height + y, width, height);
    }
    for (size_t y = squares_bottom; y < bottom; ++y) {
        for (size_t x = left; x < squares_right; ++x) out[x * height + y] = in[y * width + x];
    }
    for (size_t x = squares_right; x < right; ++x) {
        for (size_t y = top; y < bottom; ++y) out[x * height + y] = in[y * width + x];
    }
}

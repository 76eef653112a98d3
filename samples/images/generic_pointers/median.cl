uchar4 middle_of(uchar4 a, uchar4 b, uchar4 c) { return max(min(a, b), min(max(a, b), c)); }

// The median of the 3 x 3 pixels around `centre`. The pointer names no address space, so it is generic: without that,
// this function would have to be written once for each space.
uchar4 median_around(const uchar4* centre, int pitch) {
    uchar4 low = 0, high = 255, middles[3];
    for (int row = -1; row <= 1; ++row) {
        const uchar4 a = centre[row * pitch - 1], b = centre[row * pitch], c = centre[row * pitch + 1];
        low = max(low, min(min(a, b), c));
        high = min(high, max(max(a, b), c));
        middles[row + 1] = middle_of(a, b, c);
    }
    return middle_of(low, middle_of(middles[0], middles[1], middles[2]), high);
}

kernel void median(global const uchar4* in, global uchar4* out, local uchar4* tile, int width, int height) {
    const int x = get_global_id(0), y = get_global_id(1);
    const int column = get_local_id(0), row = get_local_id(1), edge = get_local_size(0);
    tile[row * edge + column] = in[min(y, height - 1) * width + min(x, width - 1)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x >= width || y >= height) return;

    // Which memory the pointer leads to is settled only as the kernel runs.
    const uchar4* centre = &in[y * width + x];
    int pitch = width;
    uchar4 copy[9];
    if (x == 0 || y == 0 || x == width - 1 || y == height - 1) {
        for (int i = 0; i < 9; ++i)
            copy[i] = in[clamp(y + i / 3 - 1, 0, height - 1) * width + clamp(x + i % 3 - 1, 0, width - 1)];
        centre = &copy[4];
        pitch = 3;
    } else if (column > 0 && row > 0 && column < edge - 1 && row < edge - 1) {
        centre = &tile[row * edge + column];
        pitch = edge;
    }
    out[y * width + x] = median_around(centre, pitch);
}

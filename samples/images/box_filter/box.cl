uchar4 mean_of(uint4 sum, int radius) {
    const uint area = (2 * radius + 1) * (2 * radius + 1);
    return convert_uchar4((sum + area / 2) / area);
}

// Separable: 2 r + 1 reads along the row, and then as many down the column.

kernel void sum_rows(global const uchar4* in, global uint4* sums, int radius) {
    const int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0);
    uint4 sum = 0;
    for (int i = x - radius; i <= x + radius; ++i) sum += convert_uint4(in[y * width + clamp(i, 0, width - 1)]);
    sums[y * width + x] = sum;
}

kernel void sum_columns(global const uint4* sums, global uchar4* out, int radius) {
    const int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0), height = get_global_size(1);
    uint4 sum = 0;
    for (int j = y - radius; j <= y + radius; ++j) sum += sums[clamp(j, 0, height - 1) * width + x];
    out[y * width + x] = mean_of(sum, radius);
}

// The table: four reads, whatever the radius.

// Lays the four channels one below the other, each with a margin of repeated edge pixels.
kernel void spread(global const uchar4* in, global uint* planes, int radius) {
    const int x = get_global_id(0), y = get_global_id(1), columns = get_global_size(0), rows = get_global_size(1);
    const int width = columns - 2 * radius - 1, height = rows - 2 * radius - 1;
    const uchar4 pixel = in[clamp(y - radius, 0, height - 1) * width + clamp(x - radius, 0, width - 1)];
    const uchar channels[4] = {pixel.x, pixel.y, pixel.z, pixel.w};
    for (int c = 0; c < 4; ++c) planes[(c * rows + y) * columns + x] = channels[c];
}

// The table is transposed. Its sums run on from row to row and overflow, but all of that cancels in the differences.
kernel void look_up(global const uint* table, global uchar4* out, int radius) {
    const int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0), span = 2 * radius + 1;
    const int rows = get_global_size(1) + span;
    uint sums[4];
    for (int c = 0; c < 4; ++c) {
        global const uint* left = table + (4 * x + c) * rows + y;
        global const uint* right = left + span * 4 * rows;
        sums[c] = right[span] - right[0] - left[span] + left[0];
    }
    out[y * width + x] = mean_of((uint4)(sums[0], sums[1], sums[2], sums[3]), radius);
}

// A cell lives on with two neighbours, and lives with three. Beyond the edges all are dead.

kernel void step_bytes(global const uchar* before, global uchar* after, int width) {
    const int x = get_global_id(0), y = get_global_id(1), height = get_global_size(1);
    int neighbours = 0;
#pragma unroll
    for (int i = 0; i < 9; ++i) {
        const int column = x + i % 3 - 1, row = y + i / 3 - 1;
        if (i != 4 && column >= 0 && column < width && row >= 0 && row < height)
            neighbours += before[row * width + column];
    }
    after[y * width + x] = neighbours == 3 || (neighbours == 2 && before[y * width + x]);
}

// Bit i of word x is the cell in column 32 x + i. The 32 counts are kept in three words: their ones, their twos, and
// whether they have reached four.
kernel void step_bits(global const uint* before, global uint* after, int width) {
    const int x = get_global_id(0), y = get_global_id(1), words = get_global_size(0), height = get_global_size(1);
    uint ones = 0, twos = 0, crowded = 0;
    for (int row = max(y - 1, 0); row <= min(y + 1, height - 1); ++row) {
        global const uint* word = before + row * words + x;
        const uint neighbours[3] = {*word << 1 | (x > 0 ? word[-1] >> 31 : 0), row == y ? 0 : *word,
                                    *word >> 1 | (x + 1 < words ? word[1] << 31 : 0)};
        for (int i = 0; i < 3; ++i) {
            const uint carry = ones & neighbours[i];
            crowded |= twos & carry;
            twos ^= carry;
            ones ^= neighbours[i];
        }
    }
    const uint on_board = ~0U >> max(32 * (x + 1) - width, 0);
    after[y * words + x] = twos & ~crowded & (ones | before[y * words + x]) & on_board;
}

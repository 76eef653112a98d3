// The form for CPUs: one work-item for a long run, and no atomics. An increment must wait for the last one of the same
// counter, so neighbouring pixels, which are often alike, go to different tables.

#define TABLE (256 + 16)  // padded: a core at first takes addresses that are 4 KiB apart for the same one

void count_word(uint word, uint tables[][TABLE]) {
    ++tables[0][word & 255];
    ++tables[1][word >> 8 & 255];
    ++tables[2][word >> 16 & 255];
    ++tables[3][word >> 24];
}

kernel void count(global const uchar* pixels, global uint* parts, uint n) {
    const uint first = get_global_id(0) * SHARE, end = min(n, first + SHARE);
    uint tables[8][TABLE];
    for (uint bin = 0; bin < 256; ++bin) {
#pragma unroll
        for (uint table = 0; table < 8; ++table) tables[table][bin] = 0;
    }

    size_t i = first;
    for (; i + 8 <= end; i += 8) {
        const uint2 words = *(global const uint2*)(pixels + i);
        count_word(words.x, tables);
        count_word(words.y, tables + 4);
    }
    for (; i < end; ++i) ++tables[0][pixels[i]];

    for (uint bin = 0; bin < 256; ++bin) {
        uint sum = 0;
#pragma unroll
        for (uint table = 0; table < 8; ++table) sum += tables[table][bin];
        parts[bin * get_global_size(0) + get_global_id(0)] = sum;
    }
}

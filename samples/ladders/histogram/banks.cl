// The form for GPUs. Local memory has 32 banks, and work-items that run together wait for each other when they meet in
// one. With COPIES histograms side by side, each of them has a bank to itself, whatever the pixels are.

void count_word(uint word, local uint* mine) {
    atomic_inc(mine + (word & 255) * COPIES);
    atomic_inc(mine + (word >> 8 & 255) * COPIES);
    atomic_inc(mine + (word >> 16 & 255) * COPIES);
    atomic_inc(mine + (word >> 24) * COPIES);
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void count(global const uchar* pixels, global uint* partial,
                                                                     uint n) {
    local uint bins[256 * COPIES];
    const uint item = get_local_id(0), vectors = n / 16, stride = get_global_size(0);
    for (uint i = item; i < 256 * COPIES; i += GROUP) bins[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    local uint* mine = bins + item % COPIES;
    uint i = get_global_id(0);
    for (; i + (LOADS - 1) * stride < vectors; i += LOADS * stride) {
        uint4 words[LOADS];
#pragma unroll
        for (uint k = 0; k < LOADS; ++k) words[k] = ((global const uint4*)pixels)[i + k * stride];
#pragma unroll
        for (uint k = 0; k < LOADS; ++k) {
            count_word(words[k].x, mine);
            count_word(words[k].y, mine);
            count_word(words[k].z, mine);
            count_word(words[k].w, mine);
        }
    }
    for (; i < vectors; i += stride) {
        const uint4 words = ((global const uint4*)pixels)[i];
        count_word(words.x, mine);
        count_word(words.y, mine);
        count_word(words.z, mine);
        count_word(words.w, mine);
    }
    for (i = vectors * 16 + get_global_id(0); i < n; i += stride) atomic_inc(mine + pixels[i] * COPIES);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint bin = item; bin < 256; bin += GROUP) {
        uint sum = 0;
        for (uint copy = 0; copy < COPIES; ++copy) sum += bins[bin * COPIES + (copy + item) % COPIES];
        atomic_add(partial + bin, sum);
    }
}

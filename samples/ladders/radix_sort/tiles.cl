// The form for GPUs: eight bits a pass. A work-group first sorts its tile by the digit in local memory, so that keys
// which go to neighbouring places are written by neighbouring work-items. Needs group_scan.cl.

#define TILE (GROUP * KEYS)  // KEYS is odd, so that work-items reading KEYS apart meet different memory banks
#define PADDED(i) ((i) + (i) / 32)
#define ROW ((PADDED(GROUP) + 31) / 32 * 32)

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void count(global const uint* in, global uint* counts, uint n,
                                                                     uint shift) {
    local uint bins[256];
    const uint item = get_local_id(0), first = get_group_id(0) * TILE + item;
    uint keys[KEYS];
#pragma unroll
    for (uint k = 0; k < KEYS; ++k) keys[k] = in[min(first + k * GROUP, n - 1)];
    for (uint digit = item; digit < 256; digit += GROUP) bins[digit] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint k = 0; k < KEYS; ++k) {
        if (first + k * GROUP < n) atomic_inc(&bins[keys[k] >> shift & 255]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint digit = item; digit < 256; digit += GROUP) counts[digit * get_num_groups(0) + get_group_id(0)] = bins[digit];
}

// Sorts the tile by four bits, keeping the order of equal keys. Each work-item takes KEYS keys in a row and has 16
// counters of its own. They are 16 bits wide, d and d + 8 in one word, so one scan of the words serves both halves.
void sort_tile(local uint* tile, uint shift, local uint* counters, local ScanSpace* space) {
    const uint item = get_local_id(0);
    local uint* mine = counters + PADDED(item);
    uint keys[KEYS];
#pragma unroll
    for (uint k = 0; k < KEYS; ++k) keys[k] = tile[item * KEYS + k];
#pragma unroll
    for (uint word = 0; word < 8; ++word) mine[word * ROW] = 0;
#if MODE == 0
    uint ranks[KEYS];
#endif
#pragma unroll
    for (uint k = 0; k < KEYS; ++k) {
        const uint digit = keys[k] >> shift;
#if MODE == 0
        local ushort* c = (local ushort*)(mine + (digit & 7) * ROW) + (digit >> 3 & 1);
        ranks[k] = *c; *c = ranks[k] + 1;
#elif MODE == 1
        atomic_add(&mine[(digit & 7) * ROW], digit & 8 ? 0x10000 : 1);
#else
        ++((local ushort*)(mine + (digit & 7) * ROW))[digit >> 3 & 1];
#endif
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    local uint* words = counters + item * 8 / GROUP * ROW + PADDED(item * 8 % GROUP);
    uint sum = 0, total;
#pragma unroll
    for (uint i = 0; i < 8; ++i) sum += words[i];
    sum = group_scan(sum, space, &total);
    sum += total << 16;  // digits 8 to 15 come after all of 0 to 7
#pragma unroll
    for (uint i = 0; i < 8; ++i) {
        const uint next = words[i];
        words[i] = sum;
        sum += next;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
    for (uint k = 0; k < KEYS; ++k) {
        const uint digit = keys[k] >> shift;
#if MODE == 0
        tile[ranks[k] + ((local ushort*)(mine + (digit & 7) * ROW))[digit >> 3 & 1]] = keys[k];
#elif MODE == 1
        const uint word = atomic_add(&mine[(digit & 7) * ROW], digit & 8 ? 0x10000 : 1);
        tile[digit & 8 ? word >> 16 : word & 0xFFFF] = keys[k];
#else
        tile[((local ushort*)(mine + (digit & 7) * ROW))[digit >> 3 & 1]++] = keys[k];
#endif
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void scatter(global const uint* in, global uint* out,
                                                                       global const uint* places, uint n, uint shift) {
    local uint tile[TILE], counters[8 * ROW], offsets[256];
    local ScanSpace space;
    const uint item = get_local_id(0), first = get_group_id(0) * TILE, length = min(n - first, (uint)TILE);
#if FIXED
    shift = 8;
#endif
    in += first + item;

    // The filler sorts to the end of the last tile, and stays there.
#pragma unroll
    for (uint k = 0; k < KEYS; ++k) tile[k * GROUP + item] = k * GROUP + item < length ? in[k * GROUP] : UINT_MAX;
    for (uint digit = item; digit < 256; digit += GROUP) offsets[digit] = places[digit * get_num_groups(0) + get_group_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);

    sort_tile(tile, shift, counters, &space);
    sort_tile(tile, shift + 4, counters, &space);

    // The first key with each digit turns that digit's place into the distance that all such keys move.
    uint keys[KEYS];
#pragma unroll
    for (uint k = 0; k < KEYS; ++k) {
        const uint i = k * GROUP + item;
        keys[k] = tile[i];
        if (i == 0 || ((keys[k] ^ tile[i - 1]) & 255u << shift) != 0) offsets[keys[k] >> shift & 255] -= i;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint k = 0; k < KEYS; ++k) {
        const uint i = k * GROUP + item;
        if (i < length) out[offsets[keys[k] >> shift & 255] + i] = keys[k];
    }
}

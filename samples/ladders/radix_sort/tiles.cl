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
    for (uint digit = item; digit < 256; digit += GROUP)
        counts[digit * get_num_groups(0) + get_group_id(0)] = bins[digit];
}

// The counters of digits d and d + 8 share a word, so that one scan serves both.
typedef union {
    uint both;
    ushort halves[2];
} Pair;

typedef struct {
    uint keys[TILE];
    Pair counters[8 * ROW];
    ScanSpace scan;
} Tile;

// The filler sorts to the end of the last tile, and stays there.
void load_tile(local Tile* tile, global const uint* in, uint length) {
#pragma unroll
    for (uint k = 0; k < KEYS; ++k) {
        const uint i = k * GROUP + get_local_id(0);
        tile->keys[i] = i < length ? in[i] : UINT_MAX;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

// Sorts the tile by four bits, and keeps the order of equal keys. It is the `digits` rung within local memory: each
// work-item takes KEYS keys in a row, and has 16 counters of its own.
void sort_tile(local Tile* tile, uint shift) {
    const uint item = get_local_id(0);
    local Pair* mine = tile->counters + PADDED(item);
    // PoCL 7.1 would repeat ordinary loads after the barriers, when the memory holds something else.
    volatile local uint* unsorted = tile->keys + item * KEYS;
    volatile local Pair* counting = mine;
    uint keys[KEYS], ranks[KEYS];
#pragma unroll
    for (uint k = 0; k < KEYS; ++k) keys[k] = unsorted[k];
#pragma unroll
    for (uint row = 0; row < 8; ++row) counting[row * ROW].both = 0;
#pragma unroll
    for (uint k = 0; k < KEYS; ++k) {
        const uint digit = keys[k] >> shift & 15;
        ranks[k] = counting[digit % 8 * ROW].halves[digit / 8]++;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // For the scan, each work-item takes eight words in a row.
    local Pair* words = tile->counters + item * 8 / GROUP * ROW + PADDED(item * 8 % GROUP);
    Pair sum = {0}, total;
#pragma unroll
    for (uint i = 0; i < 8; ++i) sum.both += words[i].both;
    sum.both = group_scan(sum.both, &tile->scan, &total.both);
    sum.halves[1] += total.halves[0];  // digits 8 to 15 come after all of 0 to 7
#pragma unroll
    for (uint i = 0; i < 8; ++i) {
        const uint next = words[i].both;
        words[i].both = sum.both;
        sum.both += next;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
    for (uint k = 0; k < KEYS; ++k) {
        const uint digit = keys[k] >> shift & 15;
        tile->keys[mine[digit % 8 * ROW].halves[digit / 8] + ranks[k]] = keys[k];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void scatter(global const uint* in, global uint* out,
                                                                       global const uint* places, uint n, uint shift) {
    local Tile tile;
    local uint offsets[256];
    const uint item = get_local_id(0), first = get_group_id(0) * TILE, length = min(n - first, (uint)TILE);
    for (uint digit = item; digit < 256; digit += GROUP) {
        offsets[digit] = places[digit * get_num_groups(0) + get_group_id(0)];
    }
    load_tile(&tile, in + first, length);
    sort_tile(&tile, shift);
    sort_tile(&tile, shift + 4);

    // The first key with each digit turns that digit's place into the distance that all such keys move.
    uint keys[KEYS];
#pragma unroll
    for (uint k = 0; k < KEYS; ++k) {
        const uint i = k * GROUP + item;
        keys[k] = tile.keys[i];
        if (i == 0 || ((keys[k] ^ tile.keys[i - 1]) & 255u << shift) != 0) offsets[keys[k] >> shift & 255] -= i;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint k = 0; k < KEYS; ++k) {
        const uint i = k * GROUP + item;
        if (i < length) out[offsets[keys[k] >> shift & 255] + i] = keys[k];
    }
}

// The whole sort in one launch, for keys that fit one tile.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void sort_few(global const uint* in, global uint* out,
                                                                        global uint* unused, uint n) {
    local Tile tile;
    load_tile(&tile, in, n);
    for (uint shift = 0; shift < 32; shift += 4) sort_tile(&tile, shift);
    for (uint i = get_local_id(0); i < n; i += GROUP) out[i] = tile.keys[i];
}

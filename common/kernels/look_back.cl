// The parts of a scan that reads its input once (Merrill and Garland's decoupled look-back). Needs group_scan.cl.
//
// A work-group holds one tile in registers, VECTORS uint4 to a work-item. It publishes the tile's total at once, then
// adds up what the tiles before it have published, and publishes that prefix too, where later tiles can stop.

#define TILE (GROUP * VECTORS * 4)
#define PADDED(i) ((i) + (i) / 32)

// What an element adds to the sum. The kernel that uses this file defines it.
uint weight(uint value, uint parameter);

typedef struct {
    ScanSpace scan;
    uint sums[PADDED(GROUP * VECTORS)];
    uint stop, before;
} TileSpace;

// Neighbouring work-items take neighbouring vectors. Elements past the end of the input become `filler`.
void load_tile(global const uint* in, uint n, uint filler, uint4* values) {
    const uint first = get_group_id(0) * TILE + get_local_id(0) * 4;
    if ((get_group_id(0) + 1) * TILE <= n) {
#pragma unroll
        for (uint v = 0; v < VECTORS; ++v) values[v] = ((global const uint4*)(in + first))[v * GROUP];
    } else {
#pragma unroll
        for (uint v = 0; v < VECTORS; ++v) {
            const uint i = first + v * GROUP * 4;
            values[v] = (uint4)(i < n ? in[i] : filler, i + 1 < n ? in[i + 1] : filler, i + 2 < n ? in[i + 2] : filler,
                                i + 3 < n ? in[i + 3] : filler);
        }
    }
}

// Leaves in space->sums[PADDED(i)] the weight of the tile's vectors before the i-th, and returns the tile's total.
// The sums may be read after the next barrier.
uint scan_tile(const uint4* values, uint parameter, local TileSpace* space) {
    const uint item = get_local_id(0);
#pragma unroll
    for (uint v = 0; v < VECTORS; ++v) {
        space->sums[PADDED(v * GROUP + item)] = weight(values[v].x, parameter) + weight(values[v].y, parameter) +
                                                weight(values[v].z, parameter) + weight(values[v].w, parameter);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    uint sum = 0, total;
#pragma unroll
    for (uint v = 0; v < VECTORS; ++v) sum += space->sums[PADDED(item * VECTORS + v)];
    sum = group_scan(sum, &space->scan, &total);
#pragma unroll
    for (uint v = 0; v < VECTORS; ++v) {
        const uint next = space->sums[PADDED(item * VECTORS + v)];
        space->sums[PADDED(item * VECTORS + v)] = sum;
        sum += next;
    }
    return total;
}

// A tile's state is two words, each with the kind and half of the sum. A reader that finds the same kind in both has a
// whole message, so nothing relies on the order in which another work-group sees our writes.
enum { NOTHING, TOTAL, PREFIX };

kernel void clear_states(global uint2* states, uint tiles) {
    if (get_global_id(0) < tiles) states[get_global_id(0)] = NOTHING;
}

void publish(global uint* state, uint kind, uint sum) {
    atomic_xchg(state, kind << 16 | (sum & 0xFFFF));
    atomic_xchg(state + 1, kind << 16 | sum >> 16);
}

// OpenCL 1.2 has no atomic load. On a GPU a volatile one does, and if it saw only stale words the wait would just end.
#if VOLATILE_LOADS
#define PEEK(word) (*(volatile global uint*)(word))
#else
#define PEEK(word) atomic_or(word, 0)
#endif

// The kind and the sum, or NOTHING after PATIENCE tries.
uint2 await(global uint* state) {
    for (uint tries = 0; tries < PATIENCE; ++tries) {
        const uint low = PEEK(state), high = PEEK(state + 1);
        if (low >> 16 != NOTHING && low >> 16 == high >> 16) return (uint2)(low >> 16, high << 16 | (low & 0xFFFF));
    }
    return (uint2)(NOTHING, 0);
}

// The weight of all tiles before this work-group's, whose own is `total`. Every work-item must call it.
uint look_back(global const uint* in, uint parameter, uint total, global uint* states, local TileSpace* space) {
    const uint item = get_local_id(0), tile = get_group_id(0);
    if (item == 0) {
        publish(states + 2 * tile, TOTAL, total);
        space->before = 0;
    }

    uint left = tile;  // how many tiles are still to be counted
    do {
        if (item == 0) space->stop = 2 * WINDOW;
        barrier(CLK_LOCAL_MEM_FENCE);

        // WINDOW work-items look at one tile each. Totals count as far as the nearest tile that has anything else.
        uint2 state = (uint2)(PREFIX, 0);
        if (item < WINDOW) {
            if (item < left) state = await(states + 2 * (left - 1 - item));
            if (state.x != TOTAL) atomic_min(&space->stop, 2 * item + (state.x == NOTHING));
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint nearest = space->stop / 2, is_silent = space->stop % 2;
        uint sum = item <= nearest ? state.y : 0;

        // OpenCL does not promise that another work-group runs while we wait. So we do a silent tile's work ourselves.
        if (is_silent) {
            left -= nearest + 1;
#pragma unroll 4
            for (uint i = item; i < TILE; i += GROUP) sum += weight(in[left * TILE + i], parameter);
        } else {
            left = nearest == WINDOW ? left - WINDOW : 0;
        }
        if (sum != 0) atomic_add(&space->before, sum);
        barrier(CLK_LOCAL_MEM_FENCE);
    } while (left > 0);

    const uint before = space->before;
    if (item == 0) publish(states + 2 * tile, PREFIX, before + total);
    return before;
}

// The form for CPUs: one work-item for a long run. A branch on random data is mispredicted half of the time, so there
// is none: every value is written, and the place moves on only if it is to stay.

kernel void flag(global const uint* in, global uint* counts, uint n, uint limit) {
    const uint end = min(n, (uint)(get_global_id(0) + 1) * RUN);
    uint i = get_global_id(0) * RUN;
    int16 lanes = 0;
    for (; i + 16 <= end; i += 16) lanes += select((int16)0, (int16)1, *(global const uint16*)(in + i) < limit);
    const int4 four = lanes.s0123 + lanes.s4567 + lanes.s89ab + lanes.scdef;
    uint count = four.x + four.y + four.z + four.w;
    for (; i < end; ++i) count += in[i] < limit;
    counts[get_global_id(0)] = count;
}

kernel void scatter(global const uint* in, global const uint* places, global uint* out, global uint* count, uint n,
                    uint limit) {
    const size_t first = get_global_id(0) * RUN;
    size_t end = min((size_t)n, first + RUN), place = places[get_global_id(0)];
    // A value that is written after the last one kept would land in the next run's part of the result.
    while (end > first && in[end - 1] >= limit) --end;

#pragma unroll 8
    for (size_t i = first; i < end; ++i) {
        const uint value = in[i];
        out[place] = value;
        place += value < limit;
    }
    if (get_global_id(0) == get_global_size(0) - 1) *count = place;
}

// The form for GPUs. The input is read once: a work-group counts what it keeps, and learns from the work-groups before
// it where that goes (common/kernels/look_back.cl). It closes the gaps in local memory, so its writes are coalesced.

uint weight(uint value, uint limit) { return value < limit; }

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void compact(global const uint* in, global uint* out,
                                                                       global uint* count, uint n, uint limit,
                                                                       global uint* states) {
    local TileSpace space;
    local uint kept[TILE];
    const uint item = get_local_id(0);
    uint4 values[VECTORS];
    load_tile(in, n, UINT_MAX, values);
    const uint total = scan_tile(values, limit, &space);
    const uint before = look_back(in, limit, total, states, &space);

#pragma unroll
    for (uint v = 0; v < VECTORS; ++v) {
        uint place = space.sums[PADDED(v * GROUP + item)];
        if (values[v].x < limit) kept[place++] = values[v].x;
        if (values[v].y < limit) kept[place++] = values[v].y;
        if (values[v].z < limit) kept[place++] = values[v].z;
        if (values[v].w < limit) kept[place++] = values[v].w;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = item; i < total; i += GROUP) out[before + i] = kept[i];
    if (get_global_id(0) == get_global_size(0) - 1) *count = before + total;
}

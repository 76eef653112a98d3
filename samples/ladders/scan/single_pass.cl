// The form for GPUs. Every element is read once and written once, as in a copy: a work-group scans its tile in
// registers, and learns the sum of the tiles before it from their work-groups (common/kernels/look_back.cl).

uint weight(uint value, uint unused) { return value; }

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void scan(global const uint* in, global uint* out, uint n,
                                                                    global uint* states) {
    local TileSpace space;
    uint4 values[VECTORS];
    load_tile(in, n, 0, values);
    const uint total = scan_tile(values, 0, &space);
    const uint before = look_back(in, 0, total, states, &space);

#pragma unroll
    for (uint v = 0; v < VECTORS; ++v) {
        const uint vector = v * GROUP + get_local_id(0), i = get_group_id(0) * TILE + vector * 4;
        uint4 sums;
        sums.x = before + space.sums[PADDED(vector)];
        sums.y = sums.x + values[v].x;
        sums.z = sums.y + values[v].y;
        sums.w = sums.z + values[v].z;
        if (i + 4 <= n) {
            *(global uint4*)(out + i) = sums;
        } else {
            if (i < n) out[i] = sums.x;
            if (i + 1 < n) out[i + 1] = sums.y;
            if (i + 2 < n) out[i + 2] = sums.z;
        }
    }
}

// Flags are cheaper to work out twice than to store. Only each block's count goes to global memory and is scanned
// there. Places within a block come from a scan in local memory (common/kernels/group_scan.cl).

kernel void flag(global const uint* in, global uint* counts, uint n, uint limit) {
    local ScanSpace space;
    const uint i = get_global_id(0);
    uint total;
    group_scan(i < n && in[i] < limit, &space, &total);
    if (get_local_id(0) == 0) counts[get_group_id(0)] = total;
}

kernel void scatter(global const uint* in, global const uint* places, global uint* out, global uint* count, uint n,
                    uint limit) {
    local ScanSpace space;
    const uint i = get_global_id(0), value = i < n ? in[i] : UINT_MAX;
    uint total;
    const uint place = places[get_group_id(0)] + group_scan(value < limit, &space, &total);
    if (value < limit) out[place] = value;
    if (i == n - 1) *count = place + (value < limit);
}

// A work-group scans its own block in local memory (common/kernels/group_scan.cl). The blocks' totals are scanned in
// the same way, and a fix-up adds to each block what came before it: two passes over the data, however long it is.

kernel void scan_blocks(global const uint* in, global uint* out, global uint* totals, uint n) {
    local ScanSpace space;
    const uint i = get_global_id(0);
    uint total;
    const uint before = group_scan(i < n ? in[i] : 0, &space, &total);
    if (i < n) out[i] = before;
    if (get_local_id(0) == 0) totals[get_group_id(0)] = total;
}

kernel void fix_up(global uint* out, global const uint* scanned_totals, uint n) {
    const uint i = get_global_id(0);
    if (i < n) out[i] += scanned_totals[get_group_id(0)];
}

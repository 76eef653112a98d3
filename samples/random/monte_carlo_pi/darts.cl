// Darts land in the middles of 2^15 x 2^15 squares, so that whole numbers decide exactly which are in the circle.
bool hits_circle(uint bits) {
    const int x = 2 * (bits & 0x7FFF) - 0x7FFF, y = 2 * (bits >> 17) - 0x7FFF;
    return x * x + y * y < 1 << 30;
}

// An atomic names its order (relaxed: it protects no other data) and its scope (who must see it as one step).
kernel void throw_darts(global uint* totals, uint darts, uint seed) {
    local atomic_uint group_hits;
    if (get_local_id(0) == 0) atomic_store_explicit(&group_hits, 0, memory_order_relaxed, memory_scope_work_group);
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint4 bits = random_bits(seed, get_global_id(0), 0, 0);
    const uint four[4] = {bits.x, bits.y, bits.z, bits.w};
    uint hits = 0;
    for (uint i = 0; i < 4; ++i) hits += 4 * get_global_id(0) + i < darts && hits_circle(four[i]);
    atomic_fetch_add_explicit(&group_hits, hits, memory_order_relaxed, memory_scope_work_group);
    barrier(CLK_LOCAL_MEM_FENCE);

    if (get_local_id(0) != 0) return;
    hits = atomic_load_explicit(&group_hits, memory_order_relaxed, memory_scope_work_group);
#ifdef DEVICE_SCOPE
    atomic_fetch_add_explicit((global atomic_uint*)totals, hits, memory_order_relaxed, memory_scope_device);
#else
    // OpenCL 3.0 promises no wider scope than the work-group, so here each group has a total of its own.
    totals[get_group_id(0)] = hits;
#endif
}

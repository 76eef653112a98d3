// Relaxed is enough: only the totals matter, and nothing reads them before a barrier or the end of the kernel.

#ifdef IN_GLOBAL
kernel void deposit(global const uchar* bins, global const float* weights, global atomic_float* totals, uint n) {
    for (uint i = get_global_id(0); i < n; i += get_global_size(0)) {
        atomic_fetch_add_explicit(&totals[bins[i]], weights[i], memory_order_relaxed, memory_scope_device);
    }
}
#else
// Each group keeps totals of its own, and adds them to the global ones once.
kernel void deposit(global const uchar* bins, global const float* weights, global atomic_float* totals, uint n) {
    local atomic_float own[BINS];
    for (uint bin = get_local_id(0); bin < BINS; bin += get_local_size(0)) atomic_init(&own[bin], 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_global_id(0); i < n; i += get_global_size(0)) {
        atomic_fetch_add_explicit(&own[bins[i]], weights[i], memory_order_relaxed, memory_scope_work_group);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint bin = get_local_id(0); bin < BINS; bin += get_local_size(0)) {
        const float sum = atomic_load_explicit(&own[bin], memory_order_relaxed, memory_scope_work_group);
        atomic_fetch_add_explicit(&totals[bin], sum, memory_order_relaxed, memory_scope_device);
    }
}
#endif

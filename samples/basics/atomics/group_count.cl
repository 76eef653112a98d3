// The matches of this work-group, counted in local memory, where atomics are cheap. All its work-items must call this.
uint count_in_group(global const uchar* values, uint n, uchar wanted, local uint* counter) {
    if (get_local_id(0) == 0) *counter = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint i = get_global_id(0);
    if (i < n && values[i] == wanted) atomic_inc(counter);
    barrier(CLK_LOCAL_MEM_FENCE);
    return *counter;
}

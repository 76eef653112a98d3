// The group agrees on its minimum first, so that only one of its work-items goes to global memory.
void offer(uint value, local uint* of_group, global uint* minimum) {
    if (get_local_id(0) == 0) *of_group = UINT_MAX;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_min(of_group, value);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) atomic_min(minimum, *of_group);
}

// The launch is rounded up to whole groups. Work-items past the end must still reach the barriers.
kernel void guarded(global const uint* range, uint length, global uint* minima, uint query) {
    local uint of_group;
    offer(get_global_id(0) < length ? range[get_global_id(0)] : UINT_MAX, &of_group, &minima[query]);
}

// The launch is exactly as long as the range, and the last group is as short as it needs to be.
kernel void non_uniform(global const uint* range, uint length, global uint* minima, uint query) {
    local uint of_group;
    offer(range[get_global_id(0)], &of_group, &minima[query]);
}

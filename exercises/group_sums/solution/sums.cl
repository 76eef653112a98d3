// Each work-group writes one sum. `partial` has one element for each of its work-items, which are a power of two.
// The last group may have more work-items than numbers.
kernel void sum_groups(global const int* numbers, global int* sums, local int* partial, uint n) {
    const size_t i = get_global_id(0), me = get_local_id(0);
    // A work-item with no number still has to reach every barrier.
    partial[me] = i < n ? numbers[i] : 0;
    for (size_t gap = get_local_size(0) / 2; gap > 0; gap /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < gap) partial[me] += partial[me + gap];
    }
    if (me == 0) sums[get_group_id(0)] = partial[0];
}

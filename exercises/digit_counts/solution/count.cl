// Adds to counts[d], which starts at 0, how often the digit d occurs. The range may be longer than n.
kernel void count_digits(global const uchar* digits, global uint* counts, uint n) {
    // The group counts by itself first, so only ten of its additions contend with other groups.
    local uint in_group[10];
    const size_t i = get_global_id(0), me = get_local_id(0), group_size = get_local_size(0);
    for (size_t d = me; d < 10; d += group_size) in_group[d] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (i < n) atomic_inc(&in_group[digits[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (size_t d = me; d < 10; d += group_size) atomic_add(&counts[d], in_group[d]);
}

// One global atomic for each work-group, in place of one for each match.
kernel void count(global const uchar* values, uint n, uchar wanted, global uint* count) {
    local uint counter;
    const uint found = count_in_group(values, n, wanted, &counter);
    if (get_local_id(0) == 0) atomic_add(count, found);
}

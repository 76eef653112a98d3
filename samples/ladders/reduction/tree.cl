// A work-group climbs many levels of the tree in local memory (common/kernels/group_sum.cl), and writes one sum.
kernel void reduce(global const float* in, global float* sums, uint n) {
    local float space[GROUP];
    const uint i = get_global_id(0);
    const float sum = group_sum(i < n ? in[i] : 0, space);
    if (get_local_id(0) == 0) sums[get_group_id(0)] = sum;
}

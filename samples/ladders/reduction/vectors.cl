// The form for GPUs. Most work-items of a tree are idle, so each first adds up many values by itself. It asks for LOADS
// vectors at a time, since memory runs at full speed only when many requests are under way.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void reduce(global const float* in, global float* sums,
                                                                      uint n) {
    local float space[GROUP];
    global const float4* vectors = (global const float4*)in;
    const uint count = n / 4;

    float4 sum = 0;
    uint i = get_group_id(0) * GROUP * LOADS + get_local_id(0);
    for (; i + (LOADS - 1) * GROUP < count; i += get_global_size(0) * LOADS) {
#pragma unroll
        for (uint load = 0; load < LOADS; ++load) sum += vectors[i + load * GROUP];
    }
    for (; i < count; i += GROUP) sum += vectors[i];
    for (i = count * 4 + get_global_id(0); i < n; i += get_global_size(0)) sum.x += in[i];

    const float total = group_sum(sum.x + sum.y + sum.z + sum.w, space);
    if (get_local_id(0) == 0) sums[get_group_id(0)] = total;
}

// Each work-item takes the value of the next one in its group.
kernel void pass_along(global const int* in, global int* out, local int* shared) {
    const size_t lane = get_local_id(0);
    shared[lane] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);  // nobody goes on until the whole group has written
    out[get_global_id(0)] = shared[(lane + 1) % get_local_size(0)];
}

// WRONG: the neighbour may not have written yet.
kernel void pass_along_racy(global const int* in, global int* out, local int* shared) {
    const size_t lane = get_local_id(0);
    shared[lane] = in[get_global_id(0)];
    out[get_global_id(0)] = shared[(lane + 1) % get_local_size(0)];
}

// A barrier cannot help here: it holds only one work-group, and would not stop two work-items from adding at once.
kernel void count_positive(global const int* in, global int* count) {
    if (in[get_global_id(0)] > 0) atomic_inc(count);
}

// WRONG: two work-items can read the same count, and then one of the additions is lost.
kernel void count_positive_racy(global const int* in, global int* count) {
    if (in[get_global_id(0)] > 0) *count += 1;
}

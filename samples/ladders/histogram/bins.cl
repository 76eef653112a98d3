// What the rungs do before or after they count.

// For those that add to the result with atomics.
kernel void clear(global uint* bins) { bins[get_global_id(0)] = 0; }

// For those that leave a histogram for each work-group. One work-group here adds up one bin of them all.
kernel void merge(global const uint* parts, global uint* bins, uint count) {
    local uint space[GROUP];
    const uint bin = get_group_id(0);
    uint sum = 0;
    for (uint part = get_local_id(0); part < count; part += GROUP) sum += parts[bin * count + part];
    sum = group_sum(sum, space);
    if (get_local_id(0) == 0) bins[bin] = sum;
}

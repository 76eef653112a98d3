// Each work-group owns `span` elements. Like a barrier, a work_group_ function must be reached by the whole group.

kernel void add_spans(global const uint* in, global uint* totals, uint n, uint span) {
    const uint first = get_group_id(0) * span, last = min(n, first + span);
    uint sum = 0;
    for (uint i = first + get_local_id(0); i < last; i += get_local_size(0)) sum += in[i];
    sum = work_group_reduce_add(sum);
    if (get_local_id(0) == 0) totals[get_group_id(0)] = sum;
}

// There are no more groups than work-items in a group, so one reduction adds up all the earlier spans.
kernel void scan_spans(global const uint* in, global const uint* totals, global uint* out, uint n, uint span) {
    const uint lane = get_local_id(0), lanes = get_local_size(0), first = get_group_id(0) * span;
    uint carry = work_group_reduce_add(lane < get_group_id(0) ? totals[lane] : 0);
    for (uint done = 0; done < span; done += lanes) {
        const uint i = first + done + lane;
        const uint sum = carry + work_group_scan_inclusive_add(i < n ? in[i] : 0);
        if (i < n) out[i] = sum;
        carry = work_group_broadcast(sum, lanes - 1);
    }
}

bool matches(global const uchar* text, constant uchar* pattern, uint length) {
    uint k = 0;
    while (k < length && text[k] == pattern[k]) ++k;
    return k == length;
}

// Most positions fail at the first letter. Their work-items then idle until the slowest of their neighbours is done.
kernel void naive(global const uchar* text, uint positions, constant uchar* pattern, uint length, global uchar* hits) {
    const uint at = get_global_id(0);
    if (at < positions) hits[at] = matches(text + at, pattern, length);
}

// A quick test of SPAN positions puts the candidates in a queue. Then every work-item has a candidate to compare.
kernel void queued(global const uchar* text, uint positions, constant uchar* pattern, uint length, global uchar* hits) {
    local uint queue[SPAN], count;
    if (get_local_id(0) == 0) count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint first = get_group_id(0) * SPAN, last = min(first + SPAN, positions);
    for (uint at = first + get_local_id(0); at < last; at += get_local_size(0)) {
        if (text[at] == pattern[0] && text[at + length - 1] == pattern[length - 1]) {
            queue[atomic_inc(&count)] = at;
        } else {
            hits[at] = 0;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint k = get_local_id(0); k < count; k += get_local_size(0)) {
        hits[queue[k]] = matches(text + queue[k], pattern, length);
    }
}

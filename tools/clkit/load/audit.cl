// Compares a result with one that the host has verified, and puts back what was there before the launch. Each work-item
// tallies its audits and the wrong words that it found, so the host also notices an audit that did not run.
kernel void audit(global uint* result, global const uint* verified, global const uint* before, uint n,
                  global uint2* tallies) {
    const uint share = (n + get_num_groups(0) - 1) / get_num_groups(0);
    const uint first = get_group_id(0) * share, end = min(n, first + share);
    uint wrong = 0;
    for (uint i = first + get_local_id(0); i < end; i += get_local_size(0)) {
        const uint word = result[i], expected = verified[i];
        result[i] = before[i];
        wrong += word != expected;
    }
    tallies[get_global_id(0)] += (uint2)(1, wrong);
}

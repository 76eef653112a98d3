// The two positions that a work-item compares, in the step of this `reach` while it merges runs of length `run`.
// The first step mirrors, so that every comparison puts the smaller key first. Keys past the end then act as infinity
// without being stored, and any length works.
uint2 pair_of(uint item, uint run, uint reach) {
    const uint low = 2 * item - (item & (reach - 1));
    return (uint2)(low, reach == run ? low ^ (2 * reach - 1) : low + reach);
}

kernel void one_step(global uint* keys, uint n, uint run, uint reach) {
    const uint2 at = pair_of(get_global_id(0), run, reach);
    if (at.y >= n) return;
    const uint a = keys[at.x], b = keys[at.y];
    keys[at.x] = min(a, b);
    keys[at.y] = max(a, b);
}

// Once the reach is no more than the group's size, all the remaining steps of a merge stay within the group's keys.
kernel void last_steps(global uint* keys, uint n, uint run, uint first_reach, local uint* own) {
    const uint lanes = get_local_size(0), first = 2 * lanes * get_group_id(0);
    for (uint i = get_local_id(0); i < 2 * lanes; i += lanes) own[i] = first + i < n ? keys[first + i] : UINT_MAX;
    for (uint reach = first_reach; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint2 at = pair_of(get_local_id(0), run, reach);
        const uint a = own[at.x], b = own[at.y];
        own[at.x] = min(a, b);
        own[at.y] = max(a, b);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_local_id(0); i < 2 * lanes && first + i < n; i += lanes) keys[first + i] = own[i];
}

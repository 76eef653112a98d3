// A value's place in the result is the number of values kept before it: the exclusive scan of a flag for each.

kernel void flag(global const uint* in, global uint* flags, uint n, uint limit) {
    const uint i = get_global_id(0);
    if (i < n) flags[i] = in[i] < limit;
}

kernel void scatter(global const uint* in, global const uint* places, global uint* out, global uint* count, uint n,
                    uint limit) {
    const uint i = get_global_id(0);
    if (i < n && in[i] < limit) out[places[i]] = in[i];
    if (i == n - 1) *count = places[i] + (in[i] < limit);
}

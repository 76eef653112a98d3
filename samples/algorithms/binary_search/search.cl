// The first position whose value is not less than the key, or n.
kernel void lower_bound(global const uint* sorted, uint n, global const uint* keys, global uint* positions) {
    const uint key = keys[get_global_id(0)];
    // The number of rounds depends only on n, so work-items that run in lockstep never wait for each other.
    uint first = 0;
    for (uint length = n; length > 1; length -= length / 2) {
        if (sorted[first + length / 2] < key) first += length / 2;
    }
    positions[get_global_id(0)] = first + (sorted[first] < key ? 1 : 0);
}

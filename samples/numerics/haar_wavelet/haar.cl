// A level turns each pair into its mean and its half difference, the detail. A last value with no partner is its own
// mean. The details of a level of `length` values belong in the upper half of out[0, length).
// A work-group takes two values for each work-item down to a single mean, which is left for the next launch.
kernel void haar(global const REAL* in, uint length, global REAL* means, global REAL* out, local REAL* own) {
    const uint lane = get_local_id(0), lanes = get_local_size(0), first = 2 * lanes * get_group_id(0);
    for (uint i = lane; i < 2 * lanes; i += lanes) own[i] = first + i < length ? in[first + i] : 0;

    // A mean takes the place of its pair's first value, so the values in use lie further apart at each level.
    for (uint apart = 1; apart <= lanes; apart *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint pairs = lanes / apart, pair = get_group_id(0) * pairs + lane, kept = (length + 1) / 2;
        if (lane < pairs && pair < length / 2) {
            const REAL a = own[2 * lane * apart], b = own[(2 * lane + 1) * apart];
            own[2 * lane * apart] = (a + b) * 0.5f;
            out[kept + pair] = (a - b) * 0.5f;
        }
        length = kept;
    }
    if (lane == 0) means[get_group_id(0)] = own[0];
}

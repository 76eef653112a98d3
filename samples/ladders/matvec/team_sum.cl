// Shared by the teams and wide rungs. TEAM neighbouring work-items share a row, so a work-group has GROUP / TEAM rows.

// The sum of `value` over the team, for its first member. Every work-item must call it.
INLINE float team_sum(float value, local float* sums) {
    const uint id = get_local_id(0);
    sums[id] = value;
    UNROLL
    for (uint active = TEAM / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id % TEAM < active) sums[id] += sums[id + active];
    }
    return sums[id];
}

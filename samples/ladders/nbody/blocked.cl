// A work-item follows OWN bodies, so each read of local memory serves several pairs. That alone would leave a large GPU
// short of work-items, so SLICES of them share the same bodies, and each takes one slice of every tile.
#define ACROSS (GROUP / SLICES)
#define DEPTH 4  // a tile has this many bodies for each work-item

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void step_bodies(STEP_ARGUMENTS) {
    local float4 tile[GROUP * DEPTH];
    const uint id = get_local_id(0), slice = id / ACROSS, first = get_group_id(0) * ACROSS * OWN + id % ACROSS;
    float4 own[OWN], acceleration[OWN];
    UNROLL
    for (uint i = 0; i < OWN; ++i) {
        own[i] = bodies[min(first + i * ACROSS, n - 1)];
        acceleration[i] = 0;
    }

    for (uint start = 0; start < n; start += GROUP * DEPTH) {
        UNROLL
        for (uint i = 0; i < DEPTH; ++i) {
            const uint j = i * GROUP + id;
            tile[j] = start + j < n ? bodies[start + j] : (float4)(0);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 16
        for (uint j = 0; j < ACROSS * DEPTH; ++j) {
            const float4 other = tile[j * SLICES + slice];  // slices interleave, and so use different banks
            UNROLL
            for (uint i = 0; i < OWN; ++i) acceleration[i] = pulled(acceleration[i], own[i], other);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    UNROLL
    for (uint i = 0; i < OWN; ++i) {
        tile[id] = acceleration[i];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (slice == 0) {
            for (uint other = 1; other < SLICES; ++other) acceleration[i] += tile[id + other * ACROSS];
            advance(bodies, velocities, new_bodies, new_velocities, n, first + i * ACROSS, acceleration[i]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

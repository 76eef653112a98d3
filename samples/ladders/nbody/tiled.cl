// A work-group reads each body from global memory once, into a tile that all its work-items go through. Past the last
// body the tile holds massless ones, so the inner loop has a fixed length and can be unrolled.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void step_bodies(STEP_ARGUMENTS) {
    local float4 tile[GROUP];
    const uint i = get_global_id(0), id = get_local_id(0);
    const float4 body = bodies[min(i, n - 1)];
    float4 acceleration = 0;
    for (uint start = 0; start < n; start += GROUP) {
        tile[id] = start + id < n ? bodies[start + id] : (float4)(0);
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 8
        for (uint j = 0; j < GROUP; ++j) acceleration = pulled(acceleration, body, tile[j]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    advance(bodies, velocities, new_bodies, new_velocities, n, i, acceleration);
}

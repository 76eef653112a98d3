// One work-item for each body. Each reads all the others from global memory.
kernel void step_bodies(STEP_ARGUMENTS) {
    const uint i = get_global_id(0);
    const float4 body = bodies[min(i, n - 1)];
    float4 acceleration = 0;
    for (uint j = 0; j < n; ++j) acceleration = pulled(acceleration, body, bodies[j]);
    advance(bodies, velocities, new_bodies, new_velocities, n, i, acceleration);
}

// Shared by all rungs. A body is (x, y, z, mass). The host defines TIME_STEP and SOFTENING_SQUARED.

#define STEP_ARGUMENTS                                                                       \
    global const float4 *bodies, global const float4 *velocities, global float4 *new_bodies, \
        global float4 *new_velocities, uint n

// Adds the pull of `other`: 20 operations by the usual count. Softening keeps it finite, and a body's own pull zero.
INLINE float4 pulled(float4 acceleration, float4 body, float4 other) {
    const float dx = other.x - body.x, dy = other.y - body.y, dz = other.z - body.z;
    const float inverse = rsqrt(dx * dx + (dy * dy + (dz * dz + SOFTENING_SQUARED)));
    const float strength = other.w * inverse * (inverse * inverse);
    return (float4)(acceleration.x + strength * dx, acceleration.y + strength * dy, acceleration.z + strength * dz, 0);
}

// Moving with the new velocity, not the old one, keeps orbits from spiralling outwards.
INLINE void advance(STEP_ARGUMENTS, uint i, float4 acceleration) {
    if (i >= n) return;
    const float4 velocity = velocities[i] + TIME_STEP * acceleration;
    new_velocities[i] = velocity;
    new_bodies[i] = bodies[i] + TIME_STEP * velocity;
}

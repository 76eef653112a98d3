// The form for CPUs. A float4 for each body leaves most of a wide vector empty. Here a vector holds one coordinate of
// WIDTH bodies, so every lane works on a pair of its own.
kernel void step_bodies(STEP_ARGUMENTS) {
    const uint first = get_global_id(0) * WIDTH;
    Vector x, y, z, ax, ay, az;
    ax.all = ay.all = az.all = 0;
    UNROLL
    for (uint i = 0; i < WIDTH; ++i) {
        const float4 body = bodies[min(first + i, n - 1)];
        x.at[i] = body.x;
        y.at[i] = body.y;
        z.at[i] = body.z;
    }
    for (uint j = 0; j < n; ++j) {
        const float4 other = bodies[j];
        const realn dx = other.x - x.all, dy = other.y - y.all, dz = other.z - z.all;
        const realn inverse = rsqrt(dx * dx + (dy * dy + (dz * dz + SOFTENING_SQUARED)));
        const realn strength = other.w * inverse * (inverse * inverse);
        ax.all += strength * dx;
        ay.all += strength * dy;
        az.all += strength * dz;
    }
    UNROLL
    for (uint i = 0; i < WIDTH; ++i)
        advance(bodies, velocities, new_bodies, new_velocities, n, first + i,
                (float4)(ax.at[i], ay.at[i], az.at[i], 0));
}

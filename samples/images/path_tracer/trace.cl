// A surface gives off `glow`, and passes on the part `albedo` of the light that falls on it.
typedef struct {
    float4 albedo, glow;
    float4 ball;  // the centre and the radius
    int is_mirror;
} Surface;

enum { sky, floor_tiles, first_ball = floor_tiles + 2, most_bounces = 6 };

// What the ray meets first, how far away, and which way it faces there. The floor is the plane y = 0.
int first_hit(constant Surface* scene, int count, float3 from, float3 towards, float* reach, float3* normal) {
    int hit = sky;
    *reach = 1000;
    *normal = (float3)(0, 1, 0);
    if (from.y + *reach * towards.y < 0) {
        *reach = -from.y / towards.y;
        const int2 tile = convert_int2_rtn(from.xz + *reach * towards.xz);
        hit = floor_tiles + ((tile.x + tile.y) & 1);
    }
    for (int i = first_ball; i < count; ++i) {
        const float3 to_centre = scene[i].ball.xyz - from;
        const float radius = scene[i].ball.w, along = dot(to_centre, towards);
        const float half_chord_squared = radius * radius - dot(to_centre, to_centre) + along * along;
        if (half_chord_squared < 0) continue;
        const float entry = along - sqrt(half_chord_squared);
        if (entry < 0 || entry > *reach) continue;
        hit = i;
        *reach = entry;
        *normal = (entry * towards - to_centre) / radius;
    }
    return hit;
}

// Follows light backwards, from the eye. `unseen` stands for the light beyond the last bounce.
kernel void trace(global float4* picture, constant Surface* scene, int count, float unseen, float tilt, float jitter,
                  uint paths, uint seed) {
    const uint width = get_global_size(0), height = get_global_size(1);
    const uint pixel = get_global_id(1) * width + get_global_id(0);
    const float2 offset = (float2)(get_global_id(0) + 0.5f - 0.5f * width, 0.5f * height - get_global_id(1) - 0.5f);

    float4 light = 0;
    for (uint path = 0; path < paths; ++path) {
        const float2 within = uniform4(random_bits(seed, pixel, path, most_bounces)).xy - 0.5f;
        const float2 aim = (offset + jitter * within) / max(width, height);
        float3 from = (float3)(0, 2, -6), towards = normalize((float3)(aim.x, aim.y - tilt, 1));
        float4 carried = 1;  // the part of the light from here on that reaches the eye
        for (int bounce = 0; bounce < most_bounces && any(carried > 0); ++bounce) {
            float reach;
            float3 normal;
            constant Surface* surface = &scene[first_hit(scene, count, from, towards, &reach, &normal)];
            light += carried * surface->glow;
            carried *= surface->albedo;
            from += reach * towards + 0.001f * normal;

            // The normal plus a random point on the unit sphere is spread as a matt surface scatters light.
            const float2 u = 2 * uniform4(random_bits(seed, pixel, path, bounce)).xy - 1;
            const float ring = sqrt(1 - u.x * u.x);
            const float3 matt = normal + (float3)(ring * cospi(u.y), u.x, ring * sinpi(u.y));
            towards = normalize(surface->is_mirror ? towards - 2 * dot(towards, normal) * normal : matt);
        }
        light += carried * unseen;
    }
    picture[pixel] = light / paths;
}

// Each pixel's random bits depend on its index alone, so the picture is the same in whatever order work-items run.

uchar4 with_noise(uchar4 pixel, float4 noise) {
    return convert_uchar4_sat_rte(convert_float4(pixel) + (float4)(noise.xyz, 0));
}

kernel void uniform_noise(global const uchar4* in, global uchar4* out, float deviation, uint seed) {
    const uint i = get_global_id(0);
    // A uniform number between 0 and 1 has a variance of 1/12.
    out[i] = with_noise(in[i], deviation * sqrt(12.0f) * (uniform4(random_bits(seed, i, 0, 0)) - 0.5f));
}

kernel void gaussian_noise(global const uchar4* in, global uchar4* out, float deviation, uint seed) {
    const uint i = get_global_id(0);
    out[i] = with_noise(in[i], deviation * normal4(random_bits(seed, i, 0, 0)));
}

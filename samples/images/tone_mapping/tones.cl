float luminance(float4 light) { return dot(light.xyz, (float3)(0.2126f, 0.7152f, 0.0722f)); }

// The eye judges light by ratios, so the average that matters is that of the logarithms.
kernel void log_luminance(global const float4* light, global float* logarithms) {
    const size_t i = get_global_id(0);
    logarithms[i] = log(luminance(light[i]) + 1e-6f);
}

// The photographic operator of Reinhard, Stark, Shirley and Ferwerda (2002): L / (1 + L) is nearly L in the shadows,
// and never reaches 1.
kernel void map_tones(global const float4* light, global const float* sum_of_logarithms, global uchar4* out,
                      float key) {
    const size_t i = get_global_id(0);
    const float4 exposed = light[i] * key * exp(-*sum_of_logarithms / get_global_size(0));
    const float4 for_screen = powr(exposed / (1 + luminance(exposed)), 1 / 2.2f);
    out[i] = convert_uchar4_sat_rte(255 * (float4)(for_screen.xyz, light[i].w));
}

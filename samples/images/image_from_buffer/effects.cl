// Writes rows that are `pitch` pixels apart, as the image over this buffer expects.
kernel void sepia(global const uchar4* in, global uchar4* out, uint pitch) {
    const uint x = get_global_id(0), y = get_global_id(1);
    const float4 pixel = convert_float4(in[y * get_global_size(0) + x]);
    const float grey = dot(pixel.xyz, (float3)(0.299f, 0.587f, 0.114f));
    out[y * pitch + x] = convert_uchar4_sat_rte((float4)(grey * (float3)(1.25f, 1.0f, 0.75f), pixel.w));
}

kernel void mirror(read_only image2d_t in, write_only image2d_t out) {
    const int x = get_global_id(0), y = get_global_id(1);
    write_imagef(out, (int2)(x, y), read_imagef(in, (int2)(get_image_width(in) - 1 - x, y)));
}

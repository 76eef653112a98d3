// A sampler says how coordinates count, what lies beyond the edge, and what lies between pixels.
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
constant sampler_t blended = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
constant sampler_t blended_0_to_1 = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void copy(read_only image2d_t in, write_only image2d_t out) {
    const int2 here = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(out, here, read_imagef(in, nearest, here));
}

// The middle of pixel (0, 0) is at (0.5, 0.5). Forgetting that shifts and blurs the picture.
kernel void turn(read_only image2d_t in, write_only image2d_t out, float cosine, float sine) {
    const int2 here = (int2)(get_global_id(0), get_global_id(1));
    const float2 middle = convert_float2(get_image_dim(in)) / 2, arm = convert_float2(here) + 0.5f - middle;
    const float2 source = middle + (float2)(cosine * arm.x - sine * arm.y, sine * arm.x + cosine * arm.y);
    write_imagef(out, here, read_imagef(in, blended, source));
}

// A pixel's red, green and blue are its coordinates in a cube of new colours.
kernel void look_up(read_only image2d_t in, write_only image2d_t out, read_only image3d_t cube) {
    const int2 here = (int2)(get_global_id(0), get_global_id(1));
    const float4 pixel = read_imagef(in, nearest, here);
    const float edge = get_image_width(cube);
    const float4 place = (pixel * (edge - 1) + 0.5f) / edge;
    write_imagef(out, here, (float4)(read_imagef(cube, blended_0_to_1, place).xyz, pixel.w));
}

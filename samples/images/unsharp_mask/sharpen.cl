constant sampler_t clamped = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// All work-items want the same weight at the same time, which is what constant memory is fast at.
float4 blur_along(read_only image2d_t image, int2 here, int2 step, constant float* weights, int radius) {
    float4 sum = 0;
    for (int i = -radius; i <= radius; ++i) sum += weights[radius + i] * read_imagef(image, clamped, here + i * step);
    return sum;
}

kernel void blur_rows(read_only image2d_t in, write_only image2d_t out, constant float* weights, int radius) {
    const int2 here = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(out, here, blur_along(in, here, (int2)(1, 0), weights, radius));
}

// What the blur takes away is the detail. Adding more of it makes edges stand out.
kernel void sharpen(read_only image2d_t in, read_only image2d_t blurred_rows, write_only image2d_t out,
                    constant float* weights, int radius, float amount) {
    const int2 here = (int2)(get_global_id(0), get_global_id(1));
    const float4 pixel = read_imagef(in, clamped, here);
    const float4 detail = pixel - blur_along(blurred_rows, here, (int2)(0, 1), weights, radius);
    write_imagef(out, here, pixel + amount * (float4)(detail.xyz, 0));
}

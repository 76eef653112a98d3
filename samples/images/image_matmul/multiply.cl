// Beyond its edge an RGBA image reads as four zeros, which add nothing to a product: no loop here checks a bound.
constant sampler_t zero_outside = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

// Four neighbours in a row of the matrix become a pixel, and zeros fill the last one.
kernel void pack(global const float* matrix, write_only image2d_t image, int columns) {
    const int x = get_global_id(0), y = get_global_id(1);
    float four[4];
    for (int i = 0; i < 4; ++i) four[i] = 4 * x + i < columns ? matrix[y * columns + 4 * x + i] : 0;
    write_imagef(image, (int2)(x, y), (float4)(four[0], four[1], four[2], four[3]));
}

// Each work-item computes 4 x 4 elements of C, with 64 multiplications for every 8 pixels that it reads.
kernel void multiply(read_only image2d_t a, read_only image2d_t b, global float* c, int rows, int columns) {
    const int x = get_global_id(0), top = 4 * get_global_id(1);
    float4 sums[4] = {(float4)0, (float4)0, (float4)0, (float4)0};
    for (int k = 0; k < get_image_width(a); ++k) {
        float4 of_b[4];
#pragma unroll
        for (int i = 0; i < 4; ++i) of_b[i] = read_imagef(b, zero_outside, (int2)(x, 4 * k + i));
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            const float4 of_a = read_imagef(a, zero_outside, (int2)(k, top + i));
            sums[i] += of_a.x * of_b[0] + of_a.y * of_b[1] + of_a.z * of_b[2] + of_a.w * of_b[3];
        }
    }
    for (int i = 0; i < 4 && top + i < rows; ++i) {
        const float four[4] = {sums[i].x, sums[i].y, sums[i].z, sums[i].w};
        for (int j = 0; j < 4 && 4 * x + j < columns; ++j) c[(top + i) * columns + 4 * x + j] = four[j];
    }
}

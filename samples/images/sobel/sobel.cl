// How steeply each colour changes at the middle of 3 x 3 pixels.
float3 steepness(float3 p[3][3]) {
    const float3 across = p[0][2] + 2 * p[1][2] + p[2][2] - p[0][0] - 2 * p[1][0] - p[2][0];
    const float3 down = p[2][0] + 2 * p[2][1] + p[2][2] - p[0][0] - 2 * p[0][1] - p[0][2];
    return sqrt(across * across + down * down);
}

#ifndef IMAGES

// With a buffer, the kernel finds the address, minds the edges and converts the bytes.
kernel void on_buffer(global const uchar4* in, global uchar4* out) {
    const int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0), height = get_global_size(1);
    float3 around[3][3];
#pragma unroll
    for (int i = 0; i < 9; ++i) {
        const int column = clamp(x + i % 3 - 1, 0, width - 1), row = clamp(y + i / 3 - 1, 0, height - 1);
        around[i / 3][i % 3] = convert_float4(in[row * width + column]).xyz;
    }
    out[y * width + x] = convert_uchar4_sat_rte((float4)(steepness(around), 255));
}

#else

// With an image, the sampler does all three.
constant sampler_t clamped = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void on_image(read_only image2d_t in, write_only image2d_t out) {
    const int2 here = (int2)(get_global_id(0), get_global_id(1));
    float3 around[3][3];
#pragma unroll
    for (int i = 0; i < 9; ++i) around[i / 3][i % 3] = read_imagef(in, clamped, here + (int2)(i % 3, i / 3) - 1).xyz;
    write_imagef(out, here, (float4)(steepness(around), 1));
}

#endif

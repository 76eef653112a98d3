#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif
#ifdef cl_khr_depth_images
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

// The sections are patterns. IMAGE is the image's type, COLOUR its pixels', and XYZ picks its coordinates.

//# read
kernel void NAME(read_only IMAGE image, sampler_t sampler, int way, global const float4* points, global float4* out) {
    const float4 point = points[get_global_id(0)];
    const int4 whole = (int4)((int)point.x, (int)point.y, (int)point.z, 0);
    global COLOUR* colour = (global COLOUR*)(out + get_global_id(0));
#if TAKES_SAMPLER
    if (way == 0) *colour = READ(image, sampler, point.XYZ);
    if (way == 1) *colour = READ(image, sampler, whole.XYZ);
#endif
#if __OPENCL_C_VERSION__ >= 120
    if (way == 2) *colour = READ(image, whole.XYZ);
#endif
}

//# write
kernel void NAME(write_only IMAGE image, global const int4* positions, global const float4* colours) {
    WRITE(image, positions[get_global_id(0)].XYZ, *(global const COLOUR*)(colours + get_global_id(0)));
}

//# query
kernel void NAME(read_only IMAGE image, global int* out) {
    out[0] = get_image_width(image);
    out[1] = get_image_channel_order(image);
    out[2] = get_image_channel_data_type(image);
#if DIMENSIONS > 1
    out[3] = get_image_height(image);
    out[4] = get_image_dim(image).x;
    out[5] = get_image_dim(image).y;
#endif
#if DIMENSIONS > 2
    out[6] = get_image_depth(image);
    out[7] = get_image_dim(image).z;
    out[8] = get_image_dim(image).w;
#endif
#if IS_ARRAY
    out[9] = get_image_array_size(image);
#endif
}

//# constant_samplers
constant sampler_t to_edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t to_border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
constant sampler_t repeating = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
constant sampler_t mirroring = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;

kernel void read_with_constant_sampler(read_only image2d_t image, sampler_t unused, int way, global const float4* points,
                                       global float4* out) {
    const size_t id = get_global_id(0);
    if (way == 0) out[id] = read_imagef(image, to_edge, points[id].xy);
    if (way == 1) out[id] = read_imagef(image, to_border, points[id].xy);
    if (way == 2) out[id] = read_imagef(image, repeating, points[id].xy);
    if (way == 3) out[id] = read_imagef(image, mirroring, points[id].xy);
}

//# read_write
// The second read must see the first write.
kernel void flip_twice(read_write image2d_t image, uint first, uint second) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imageui(image, at, read_imageui(image, at) ^ first);
    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
    write_imageui(image, at, read_imageui(image, at).wzyx ^ second);
}

//# half
kernel void copy_as_half(read_only image2d_t from, write_only image2d_t to) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imageh(to, at, read_imageh(from, at).wzyx);
}

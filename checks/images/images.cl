#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif
#ifdef cl_khr_depth_images
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

// The first three sections are patterns. IMAGE is the image's type, and XYZ picks its coordinates. An image is passed
// once for each kind of pixel, since a compiler may infer the kind from the use; `kind` says which it has.

// section: read
kernel void NAME(read_only IMAGE reals, read_only IMAGE ints, read_only IMAGE uints, int kind, sampler_t sampler,
                 int way, global const float4* points, global float4* colours) {
    const float4 point = points[get_global_id(0)];
    const int4 whole = (int4)((int)point.x, (int)point.y, (int)point.z, 0);
    global float4* colour = colours + get_global_id(0);
#if TAKES_SAMPLER
    if (kind == 0 && way == 0) *colour = read_imagef(reals, sampler, point.XYZ);
    if (kind == 0 && way == 1) *colour = read_imagef(reals, sampler, whole.XYZ);
#if HAS_INTEGERS
    if (kind == 1 && way == 0) *(global int4*)colour = read_imagei(ints, sampler, point.XYZ);
    if (kind == 1 && way == 1) *(global int4*)colour = read_imagei(ints, sampler, whole.XYZ);
    if (kind == 2 && way == 0) *(global uint4*)colour = read_imageui(uints, sampler, point.XYZ);
    if (kind == 2 && way == 1) *(global uint4*)colour = read_imageui(uints, sampler, whole.XYZ);
#endif
#endif
#if __OPENCL_C_VERSION__ >= 120
    if (kind == 0 && way == 2) *colour = read_imagef(reals, whole.XYZ);
#if HAS_INTEGERS
    if (kind == 1 && way == 2) *(global int4*)colour = read_imagei(ints, whole.XYZ);
    if (kind == 2 && way == 2) *(global uint4*)colour = read_imageui(uints, whole.XYZ);
#endif
#endif
}

// section: write
kernel void NAME(write_only IMAGE reals, write_only IMAGE ints, write_only IMAGE uints, int kind,
                 global const int4* positions, global const float4* colours) {
    const int4 at = positions[get_global_id(0)];
    global const float4* colour = colours + get_global_id(0);
#if HAS_INTEGERS
    if (kind == 0) write_imagef(reals, at.XYZ, *colour);
    if (kind == 1) write_imagei(ints, at.XYZ, *(global const int4*)colour);
    if (kind == 2) write_imageui(uints, at.XYZ, *(global const uint4*)colour);
#else
    write_imagef(reals, at.XYZ, (*colour).x);
#endif
}

// section: query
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

// section: constant_samplers
constant sampler_t to_edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t to_border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
constant sampler_t repeating = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
constant sampler_t mirroring = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;

kernel void read_with_constant_samplers(read_only image2d_t image, global const float4* points,
                                        global float4* colours) {
    const size_t id = get_global_id(0), count = get_global_size(0);
    colours[id] = read_imagef(image, to_edge, points[id].xy);
    colours[id + count] = read_imagef(image, to_border, points[id + count].xy);
    colours[id + 2 * count] = read_imagef(image, repeating, points[id + 2 * count].xy);
    colours[id + 3 * count] = read_imagef(image, mirroring, points[id + 3 * count].xy);
}

// section: read_write
// The second read must see the first write.
kernel void flip_twice(read_write image2d_t image, uint first, uint second) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imageui(image, at, read_imageui(image, at) ^ first);
    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
    write_imageui(image, at, read_imageui(image, at).wzyx ^ second);
}

// section: half
kernel void copy_as_half(read_only image2d_t from, write_only image2d_t to) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imageh(to, at, read_imageh(from, at).wzyx);
}

// Before OpenCL 2.0, depth images are an extension.
#if __OPENCL_C_VERSION__ < 200
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif

// A pixel of an image2d_depth_t is one float, not four.
kernel void clip(read_only image2d_depth_t in, write_only image2d_depth_t out, float limit) {
    const int2 here = (int2)(get_global_id(0), get_global_id(1));
    const float depth = read_imagef(in, here);
    write_imagef(out, here, depth <= limit ? depth : 1.0f);
}

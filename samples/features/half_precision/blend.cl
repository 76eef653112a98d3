// Each kernel computes a * b + a.

kernel void blend_float(global const float* a, global const float* b, global float* out) {
    const size_t i = get_global_id(0);
    out[i] = a[i] * b[i] + a[i];
}

// Every device can load and store halves, and do its sums in float.
kernel void blend_storage(global const half* a, global const half* b, global half* out) {
    const size_t i = get_global_id(0);
    vstore_half_rte(vload_half(i, a) * vload_half(i, b) + vload_half(i, a), i, out);
}

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void blend_arithmetic(global const half* a, global const half* b, global half* out) {
    const size_t i = get_global_id(0);
    out[i] = a[i] * b[i] + a[i];
}
#endif

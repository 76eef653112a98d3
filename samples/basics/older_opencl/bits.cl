// __OPENCL_C_VERSION__ follows -cl-std. OpenCL C 1.1 does not define it, and #if then takes it as 0.
uint count_ones(uint value) {
#if __OPENCL_C_VERSION__ >= 120
    return popcount(value);
#else
    uint count = 0;
    for (; value != 0; value &= value - 1) ++count;
    return count;
#endif
}

uint lowest_one(uint value) {
#if __OPENCL_C_VERSION__ >= 200
    return ctz(value);
#else
    return 31 - clz(value & -value);
#endif
}

// A value of zero has no lowest one, so its answer stays as the host filled it in.
kernel void inspect(global const uint* values, global uint* ones, global int* lowest) {
    const size_t i = get_global_id(0);
    ones[i] = count_ones(values[i]);
    if (values[i] != 0) lowest[i] = lowest_one(values[i]);
}

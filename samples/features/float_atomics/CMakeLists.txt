include(../../from_root.cmake)
clkit_add_sample(float_atomics
    SUMMARY "Add weights into bins with the native float atomics of cl_ext_float_atomics"
    SIZES "the number of weights"
    VARIANTS global local
    REQUIRES float_atomics c11_device_atomics)

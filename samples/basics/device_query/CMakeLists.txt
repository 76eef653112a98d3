include(../../from_root.cmake)
clkit_add_sample(device_query NO_KERNEL
    SUMMARY "What a device offers, asked in the right way for each OpenCL version")

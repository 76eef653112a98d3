include(../../from_root.cmake)
clkit_add_sample(saxpy LADDER
    SUMMARY "y = a x + y: reaching the memory's limit, and knowing when to stop"
    SIZES "the length"
    VARIANTS naive wide runs tuned
    SHARED_KERNELS lanes)

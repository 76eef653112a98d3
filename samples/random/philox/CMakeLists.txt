include(../../from_root.cmake)
clkit_add_sample(philox
    SUMMARY "Random numbers with no state: the counter-based generator that the other samples use"
    SIZES "how many numbers"
    SHARED_KERNELS random)

include(../../from_root.cmake)
clkit_add_sample(monte_carlo_pi
    SUMMARY "Estimate pi by throwing darts, and count the hits with the atomics of OpenCL C 2.0"
    REQUIRES c11_atomics
    SIZES "the number of darts"
    OUTPUT "write the estimate as text"
    VARIANTS work_group device
    SHARED_KERNELS random
    REPLACES CalcPie)

include(../../from_root.cmake)
clkit_add_sample(generic_kernels DOUBLE
    SUMMARY "Areas of shapes from one kernel for every shape and type: what OpenCL C has in place of templates"
    SIZES "the number of shapes"
    VARIANTS circle rectangle trapezoid
    REPLACES IntroStaticCPPKernel)

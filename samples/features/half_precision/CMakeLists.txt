include(../../from_root.cmake)
clkit_add_sample(half_precision
    SUMMARY "16-bit floats: as storage on any device, and as arithmetic where cl_khr_fp16 is offered"
    SIZES "the number of elements"
    VARIANTS float storage arithmetic)

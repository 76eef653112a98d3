include(../../from_root.cmake)
clkit_add_sample(reduction LADDER
    SUMMARY "Sum an array of floats: a tree in global memory, in local memory, and hardly a tree at all"
    SIZES "the number of values"
    VARIANTS naive tree vectors runs tuned
    SHARED_KERNELS group_sum
    REPLACES Reduction)

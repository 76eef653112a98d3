include(../../from_root.cmake)
clkit_add_sample(local_bandwidth
    SUMMARY "How fast local memory is, and what bank conflicts leave of that"
    SIZES "the number of work-groups"
    VARIANTS broadcast stride_1 stride_2 stride_8 stride_32 stride_33
    REPLACES LDSBandwidth)

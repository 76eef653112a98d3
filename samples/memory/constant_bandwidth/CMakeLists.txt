include(../../from_root.cmake)
clkit_add_sample(constant_bandwidth
    SUMMARY "Read a table from constant and from global memory: all at one address, side by side, or scattered"
    SIZES "the number of work-items"
    VARIANTS broadcast adjacent scattered
    REPLACES ConstantBandwidth)

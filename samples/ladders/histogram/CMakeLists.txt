include(../../from_root.cmake)
clkit_add_sample(histogram LADDER
    SUMMARY "Count the 256 grey levels of a picture: global atomics, local atomics, and none"
    SIZES "the width" "the height (default: the width)"
    OPTIONS "levels: how many grey levels occur. With 1, every pixel meets in one bin (default: 256)"
    VARIANTS naive local_atomics no_atomics banks runs tuned
    SHARED_KERNELS group_sum
    REPLACES "Histogram --variant no_atomics" "HistogramAtomics --variant local_atomics")

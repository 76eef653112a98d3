include(../../from_root.cmake)
clkit_add_sample(bitonic_sort
    SUMMARY "Sort in place with a fixed network of comparisons: many launches over one buffer, then fewer"
    SIZES "the number of keys"
    VARIANTS global local
    REPLACES BitonicSort)

include(../../from_root.cmake)
clkit_add_sample(radix_sort LADDER
    SUMMARY "Sort 32-bit keys without comparing them: count, scan and scatter, a digit at a time"
    SIZES "the number of keys"
    VARIANTS naive digits tiles runs tuned
    SHARED_KERNELS group_scan lanes
    LINK scan_ladder
    REPLACES RadixSort)

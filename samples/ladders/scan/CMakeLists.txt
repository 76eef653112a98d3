include(../../from_root.cmake)
clkit_add_sample(scan LADDER
    SUMMARY "Exclusive prefix sum: from log n passes over the data to one"
    SIZES "the number of values"
    VARIANTS naive blocks single_pass runs tuned
    SHARED_KERNELS group_scan look_back
    REPLACES "PrefixSum --variant blocks" "ScanLargeArrays --variant blocks")
target_sources(scan_ladder PRIVATE look_back.cpp)

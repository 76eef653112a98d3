include(../../from_root.cmake)
clkit_add_sample(compact LADDER
    SUMMARY "Keep the values that pass a test, in order: what a scan is for"
    SIZES "the number of values"
    OPTIONS "keep: the share of the values that pass, in per cent (default: 50)"
    VARIANTS naive blocks single_pass runs tuned
    SHARED_KERNELS group_scan
    LINK scan_ladder)

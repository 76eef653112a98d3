include(../../from_root.cmake)
clkit_add_sample(work_group_scan
    SUMMARY "Running totals with the built-in work-group functions: scan, reduce and broadcast"
    SIZES "the number of elements"
    REQUIRES work_group_collectives
    REPLACES BuiltInScan)

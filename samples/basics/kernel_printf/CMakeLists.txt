include(../../from_root.cmake)
clkit_add_sample(kernel_printf
    SUMMARY "Debug a kernel: follow one work-item with printf, and assert in all of them"
    SIZES "the number of work-items"
    OPTIONS "w,watch: the work-item that prints its steps (default: 0)"
    REQUIRES printf
    REPLACES BasicDebug)

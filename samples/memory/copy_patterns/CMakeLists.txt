include(../../from_root.cmake)
clkit_add_sample(copy_patterns
    SUMMARY "Copy a matrix six ways: the shape of a work-group, the width of an access, and coalescing"
    SIZES "the width, in 4-byte words" "the height (default: the width)"
    VARIANTS rows squares columns swapped bytes vectors
    REPLACES MemoryOptimizations)

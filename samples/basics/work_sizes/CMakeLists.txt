include(../../from_root.cmake)
clkit_add_sample(work_sizes
    SUMMARY "Cover an awkward length: ask the kernel, round up and guard, use an offset, or loop"
    SIZES "the number of elements (default: a prime)"
    VARIANTS automatic rounded offset looped)

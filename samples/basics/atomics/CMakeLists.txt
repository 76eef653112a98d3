include(../../from_root.cmake)
clkit_add_sample(atomics
    SUMMARY "Count a value with global, local, floating-point and 64-bit atomics"
    SIZES "how many values to search"
    VARIANTS global local float int64
    REPLACES AtomicCounters)

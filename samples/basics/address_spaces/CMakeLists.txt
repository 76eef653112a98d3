include(../../from_root.cmake)
clkit_add_sample(address_spaces
    SUMMARY "Smooth a signal with all four kinds of memory: global, constant, local and private"
    SIZES "the length of the signal"
    REPLACES MemoryModel)

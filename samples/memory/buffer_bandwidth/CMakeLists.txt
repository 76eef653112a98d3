include(../../from_root.cmake)
clkit_add_sample(buffer_bandwidth NO_KERNEL
    SUMMARY "How fast data gets to the device and back: from ordinary, pinned, mapped and shared memory"
    SIZES "the number of 4-byte words"
    VARIANTS pageable pinned mapped svm on_device
    REPLACES BufferBandwidth)

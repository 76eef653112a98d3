include(../../from_root.cmake)
clkit_add_sample(global_bandwidth
    SUMMARY "Read and write every word of a buffer once: interleaved, in chunks, or at random"
    SIZES "the number of 4-byte words"
    VARIANTS interleaved chunked random
    REPLACES GlobalMemoryBandwidth)

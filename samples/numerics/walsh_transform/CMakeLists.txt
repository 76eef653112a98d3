include(../../from_root.cmake)
clkit_add_sample(walsh_transform
    SUMMARY "The fast Walsh-Hadamard transform: passes of butterflies, in place"
    SIZES "the length of the signal, a power of two"
    REPLACES FastWalshTransform)

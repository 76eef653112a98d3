include(../../from_root.cmake)
clkit_add_sample(mersenne_twister
    SUMMARY "Normal random numbers from a generator with state: SFMT19937 and the Box-Muller transform"
    SIZES "how many numbers"
    SHARED_KERNELS random
    REPLACES MersenneTwister)

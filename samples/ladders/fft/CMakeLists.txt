include(../../from_root.cmake)
clkit_add_sample(fft LADDER
    SUMMARY "Fourier transforms of any length: fewer trips through memory"
    SIZES "the length, in complex points" "how many sequences are transformed"
    VARIANTS naive registers fused vectors tuned
    SHARED_KERNELS lanes
    OUTPUT "the spectra, as a real part and an imaginary part on alternate lines"
    REPLACES FFT)
target_sources(fft_ladder PRIVATE factors.cpp host_fft.cpp fft_problem.cpp)

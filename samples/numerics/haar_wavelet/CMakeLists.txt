include(../../from_root.cmake)
clkit_add_sample(haar_wavelet DOUBLE
    SUMMARY "The Haar wavelet transform, with many levels in local memory for each launch"
    SIZES "the length of the signal"
    REPLACES DwtHaar1D DwtHaar1DCPPKernel)

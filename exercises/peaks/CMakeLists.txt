include(../../samples/from_root.cmake)
clkit_add_sample(peaks UNLISTED
    SUMMARY "Exercise 3: mark the peaks of a signal, by reading each value's neighbours"
    SIZES "the length of the signal")

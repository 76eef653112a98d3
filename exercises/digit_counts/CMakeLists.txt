include(../../samples/from_root.cmake)
clkit_add_sample(digit_counts UNLISTED
    SUMMARY "Exercise 5: count digits with atomics, first in local memory"
    SIZES "how many digits")

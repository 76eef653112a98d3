include(../../samples/from_root.cmake)
clkit_add_sample(squares UNLISTED
    SUMMARY "Exercise 1: square each number, in a first kernel"
    SIZES "how many numbers")

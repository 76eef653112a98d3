include(../../from_root.cmake)
clkit_add_sample(softmax
    SUMMARY "Turn each row of scores into probabilities without overflow: in three passes, or in two"
    SIZES "the length of a row" "the number of rows"
    VARIANTS three_pass online
    SHARED_KERNELS row_reduce)

include(../../samples/from_root.cmake)
clkit_add_sample(group_sums UNLISTED
    SUMMARY "Exercise 4: sum each work-group's numbers in local memory"
    SIZES "how many numbers")

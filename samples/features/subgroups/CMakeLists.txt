include(../../from_root.cmake)
clkit_add_sample(subgroups
    SUMMARY "Find where each row of a matrix peaks, with one sub-group for a row and no local memory"
    SIZES "the length of a row" "the number of rows"
    REQUIRES subgroups)

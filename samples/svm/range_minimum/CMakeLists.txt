include(../../from_root.cmake)
clkit_add_sample(range_minimum
    SUMMARY "The minimum of a range: pass a pointer into the middle of SVM, and let the last work-group be short"
    SIZES "the length of the array" "the number of ranges"
    VARIANTS guarded non_uniform
    REQUIRES svm
    REPLACES RangeMinimumQuery)

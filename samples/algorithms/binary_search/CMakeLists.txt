include(../../from_root.cmake)
clkit_add_sample(binary_search
    SUMMARY "Look up many keys in a sorted array: the parallelism is between the searches, not within one"
    SIZES "the length of the array" "the number of keys"
    VARIANTS shuffled ordered
    REPLACES BinarySearch)

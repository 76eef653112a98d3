include(../../from_root.cmake)
clkit_add_sample(attention
    SUMMARY "Scaled dot-product attention in one kernel, which never stores the matrix of scores"
    SIZES "the number of queries" "the number of keys" "the length of each query, key and value"
    VARIANTS direct tiled)

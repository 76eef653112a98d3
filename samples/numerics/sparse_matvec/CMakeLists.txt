include(../../from_root.cmake)
clkit_add_sample(sparse_matvec
    SUMMARY "Multiply a sparse matrix, in compressed rows, by a vector: one work-item for a row, or several"
    SIZES "the number of rows" "the number of columns (default: the number of rows)"
    OPTIONS "entries: the mean number of entries in a row (default: 32)"
    VARIANTS scalar vector
    SHARED_KERNELS row_reduce)

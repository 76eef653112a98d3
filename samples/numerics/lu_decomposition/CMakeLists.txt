include(../../from_root.cmake)
clkit_add_sample(lu_decomposition
    SUMMARY "Factor a matrix as PA = LU in double precision, with the pivot search and the update in local memory"
    SIZES "the order of the matrix"
    REQUIRES fp64
    OUTPUT "write L (below the diagonal) and U as one matrix, row by row, a value on each line"
    REPLACES LUDecomposition)

include(../../from_root.cmake)
clkit_add_sample(matvec LADDER
    SUMMARY "Multiply a matrix by a vector: who reads which address decides the speed"
    SIZES "the rows" "the columns (default: the rows)"
    VARIANTS naive teams wide streams tuned
    SHARED_KERNELS lanes)

include(../../from_root.cmake)
clkit_add_sample(matmul LADDER DOUBLE
    SUMMARY "Multiply matrices: reuse in local memory and in registers, and hiding the wait for memory"
    SIZES "the rows of A" "the columns of A (default: -x)" "the columns of B (default: -x)"
    VARIANTS naive tiled blocked pipelined mma packed tuned
    SHARED_KERNELS lanes
    REPLACES MatrixMultiplication "MatrixMulDouble --type double" MatrixMultiplicationCPPKernel)
target_sources(matmul_ladder PRIVATE matmul_problem.cpp)

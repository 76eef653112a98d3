include(../../from_root.cmake)
clkit_add_sample(eigenvalues DOUBLE
    SUMMARY "All eigenvalues of a symmetric tridiagonal matrix by bisection, one for each work-item"
    SIZES "the order of the matrix"
    VARIANTS chain krawtchouk
    REPLACES EigenValue)

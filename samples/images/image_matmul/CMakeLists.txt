include(../../from_root.cmake)
clkit_add_sample(image_matmul
    SUMMARY "Multiply matrices that are stored as images, four elements to a pixel"
    REQUIRES images
    SIZES "the rows of A" "the columns of A (default: as -x)" "the columns of B (default: as -x)"
    LINK clkit::pictures matmul_ladder
    REPLACES MatrixMulImage)

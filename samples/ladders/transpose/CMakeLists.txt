include(../../from_root.cmake)
clkit_add_sample(transpose LADDER
    SUMMARY "Transpose a matrix: coalescing, local tiles and bank conflicts"
    SIZES "the width" "the height (default: the width)"
    OPTIONS "b,block: the edge of a work-group in the naive, tiled and padded rungs (default: 16)"
    VARIANTS naive tiled padded coarse shuffled tuned
    SHARED_KERNELS lanes
    REPLACES MatrixTranspose)

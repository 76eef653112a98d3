include(../../from_root.cmake)
clkit_add_sample(convolution
    SUMMARY "Convolve a picture: full against separable filters, with and without local tiles"
    SIZES "the width" "the height (default: the width)"
    INPUT "a PNG, JPEG or BMP picture (default: a landscape of -x by -y)"
    OUTPUT "write the filtered picture as a PNG"
    OPTIONS "filter: gaussian (the default), box or sobel" "r,radius: 1 for 3 x 3, 2 for 5 x 5, up to 8 (default: 2)"
    VARIANTS full separable tiled_full tiled_separable
    LINK clkit::pictures
    REPLACES SimpleConvolution AdvancedConvolution)

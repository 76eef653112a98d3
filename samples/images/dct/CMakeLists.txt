include(../../from_root.cmake)
clkit_add_sample(dct
    SUMMARY "JPEG's cosine transform of 8 x 8 blocks, and its inverse, in local memory"
    SIZES "the width" "the height (default: the width)"
    INPUT "a PNG, JPEG or BMP picture (default: a landscape of -x by -y)"
    OUTPUT "write the picture that the kept frequencies give, as a PNG"
    OPTIONS "k,keep: how many of the 8 frequencies in each direction the inverse uses (default: 3)"
    LINK clkit::pictures
    REPLACES DCT)

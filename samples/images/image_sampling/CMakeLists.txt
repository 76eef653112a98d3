include(../../from_root.cmake)
clkit_add_sample(image_sampling
    SUMMARY "2D and 3D images and their samplers: copy, rotate, and look colours up in a cube"
    REQUIRES images
    SIZES "the width" "the height (default: the width)"
    INPUT "a PNG, JPEG or BMP picture (default: a landscape of -x by -y)"
    OUTPUT "write the last variant's picture as a PNG"
    VARIANTS copy cube rotate
    LINK clkit::pictures
    REPLACES SimpleImage)

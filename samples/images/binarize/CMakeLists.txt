include(../../from_root.cmake)
clkit_add_sample(binarize
    SUMMARY "Threshold a picture in place, in an image that one kernel both reads and writes"
    REQUIRES read_write_images
    SIZES "the width" "the height (default: the width)"
    INPUT "a PNG, JPEG or BMP picture (default: a landscape of -x by -y)"
    OUTPUT "write the black and white picture as a PNG"
    OPTIONS "threshold: the least grey level that turns white (default: Otsu's choice)"
    LINK clkit::pictures
    REPLACES ImageBinarization)

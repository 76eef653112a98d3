include(../../from_root.cmake)
clkit_add_sample(image_overlap
    SUMMARY "Add two images, one of them drawn without a kernel by clEnqueueFillImage"
    REQUIRES images opencl_1_2
    SIZES "the width" "the height (default: the width)"
    INPUT "a PNG, JPEG or BMP picture (default: a landscape of -x by -y)"
    OUTPUT "write the sum as a PNG"
    LINK clkit::pictures
    REPLACES ImageOverlap)

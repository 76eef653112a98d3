include(../../from_root.cmake)
clkit_add_sample(image_from_buffer
    SUMMARY "Tint a picture as a buffer and mirror it as an image, in the same memory"
    REQUIRES image_from_buffer opencl_1_2
    SIZES "the width" "the height (default: the width)"
    INPUT "a PNG, JPEG or BMP picture (default: a landscape of -x by -y)"
    OUTPUT "write the mirrored sepia picture as a PNG"
    LINK clkit::pictures
    REPLACES BufferImageInterop)

include(../../from_root.cmake)
clkit_add_sample(unsharp_mask
    SUMMARY "Sharpen a picture: images for the pixels, and constant memory for the weights"
    REQUIRES images
    SIZES "the width" "the height (default: the width)"
    INPUT "a PNG, JPEG or BMP picture (default: a landscape of -x by -y)"
    OUTPUT "write the sharpened picture as a PNG"
    OPTIONS "r,radius: the reach of the blur, up to 8 pixels (default: 3)" "a,amount: the strength, up to 500 percent (default: 200)"
    LINK clkit::pictures
    REPLACES UnsharpMask)

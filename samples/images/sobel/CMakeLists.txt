include(../../from_root.cmake)
clkit_add_sample(sobel
    SUMMARY "Find edges: one stencil on a buffer, and on an image with a sampler"
    SIZES "the width" "the height (default: the width)"
    INPUT "a PNG, JPEG or BMP picture (default: a landscape of -x by -y)"
    OUTPUT "write the edges as a PNG"
    VARIANTS buffer image
    LINK clkit::pictures
    REPLACES "SobelFilter --variant buffer" "SobelFilterImage --variant image")

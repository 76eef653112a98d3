include(../../from_root.cmake)
clkit_add_sample(mandelbrot
    SUMMARY "Draw the Mandelbrot set: loops of unequal length, in scalars and in vectors"
    SIZES "the width" "the height (default: three quarters of the width)"
    OUTPUT "write the picture as a PNG"
    OPTIONS "zoom: magnify this many times, towards a spiral (default: 1)" "limit: the most steps for a pixel (default: 256)"
    VARIANTS scalar vector
    DOUBLE
    LINK clkit::pictures
    REPLACES Mandelbrot)

include(../../from_root.cmake)
clkit_add_sample(blur LADDER
    SUMMARY "Gaussian blur: separate the filter, then fuse its two passes again"
    SIZES "the width of the built-in picture" "its height (default: the width)"
    OPTIONS "r,radius: how far the filter reaches, from 1 to 16 pixels (default: 4)"
    VARIANTS naive separable tiled columns rows tuned
    INPUT "a picture: PNG, JPEG or BMP"
    OUTPUT "the blurred picture, as a PNG")
target_link_libraries(blur PRIVATE clkit::pictures)

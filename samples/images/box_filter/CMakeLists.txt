include(../../from_root.cmake)
clkit_add_sample(box_filter
    SUMMARY "Average over a square: two separable passes against a summed-area table"
    SIZES "the width" "the height (default: the width)"
    INPUT "a PNG, JPEG or BMP picture (default: a landscape of -x by -y)"
    OUTPUT "write the blurred picture as a PNG"
    OPTIONS "r,radius: the square is 2 r + 1 pixels wide, for r up to 100 (default: 4)"
    VARIANTS separable table
    LINK clkit::pictures scan_ladder transpose_ladder
    REPLACES BoxFilter BoxFilterGL)

include(../../from_root.cmake)
clkit_add_sample(recursive_gaussian
    SUMMARY "Blur at a cost that does not grow with the radius: a recursive filter and a transpose"
    SIZES "the width" "the height (default: the width)"
    INPUT "a PNG, JPEG or BMP picture (default: a landscape of -x by -y)"
    OUTPUT "write the blurred picture as a PNG"
    OPTIONS "sigma: the blur's standard deviation, up to 64 pixels (default: 4)"
    VARIANTS buffer program_scope
    LINK clkit::pictures transpose_ladder
    REPLACES "RecursiveGaussian --variant buffer" "RecursiveGaussian_ProgramScope --variant program_scope")

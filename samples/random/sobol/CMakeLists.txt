include(../../from_root.cmake)
clkit_add_sample(sobol
    SUMMARY "Sobol's evenly spread points: a scalar kernel against a vector one"
    SIZES "the number of points" "their dimensions, up to 16 (default: 8)"
    OUTPUT "plot the first 2048 points, in their last two dimensions, as a PNG"
    VARIANTS scalar vector
    LINK clkit::pictures
    REPLACES QuasiRandomSequence)

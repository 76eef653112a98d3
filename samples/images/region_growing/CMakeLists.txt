include(../../from_root.cmake)
clkit_add_sample(region_growing
    SUMMARY "Grow a region from a seed, in waves that the host launches or the device launches itself"
    SIZES "the width" "the height (default: the width)"
    INPUT "a PNG, JPEG or BMP picture (default: a landscape of -x by -y)"
    OUTPUT "write the region, coloured by its waves, as a PNG"
    OPTIONS "column: the seed's x (default: the middle)" "row: the seed's y (default: a third of the way down)"
            "tolerance: the most that neighbours in a region differ by, in any colour (default: 10)"
    VARIANTS host device
    LINK clkit::pictures
    REPLACES RegionGrowingSegmentation)

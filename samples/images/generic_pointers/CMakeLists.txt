include(../../from_root.cmake)
clkit_add_sample(generic_pointers
    SUMMARY "A median filter whose one function reads global, local and private memory"
    REQUIRES generic_address_space
    SIZES "the width" "the height (default: the width)"
    INPUT "a PNG, JPEG or BMP picture (default: a landscape of -x by -y, with specks)"
    OUTPUT "write the picture as a PNG, filtered in its right half"
    LINK clkit::pictures
    REPLACES SimpleGenericAddressSpace)

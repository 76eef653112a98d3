include(../../from_root.cmake)
clkit_add_sample(image_bandwidth NO_KERNEL
    SUMMARY "How fast pixels get into an image and out: written and read, mapped, or copied from a buffer"
    SIZES "the width" "the height (default: the width)"
    VARIANTS direct mapped buffer
    REQUIRES images
    REPLACES ImageBandwidth)

include(../../from_root.cmake)
clkit_add_sample(tone_mapping
    SUMMARY "Fit a high dynamic range into a screen's: float4 arithmetic on each pixel, after a reduction"
    SIZES "the width" "the height (default: the width)"
    INPUT "a Radiance HDR, PNG, JPEG or BMP picture (default: a landscape of -x by -y, lit by its sun)"
    OUTPUT "write the result as a PNG"
    OPTIONS "key: how bright the average pixel becomes, in percent (default: 25)"
    LINK clkit::pictures reduction_ladder
    REPLACES HDRToneMapping)

include(../../from_root.cmake)
clkit_add_sample(depth_image
    SUMMARY "Cut the background from a depth map, in images that hold one distance for each pixel"
    REQUIRES depth_images opencl_1_2
    SIZES "the width" "the height (default: the width)"
    INPUT "a depth map as a PNG, JPEG or BMP, in which black is near (default: a spiral of balls)"
    OUTPUT "write what is left as a PNG"
    OPTIONS "far: the depth beyond which all is cut, in percent (default: 75)"
    LINK clkit::pictures
    REPLACES SimpleDepthImage)

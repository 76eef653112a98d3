include(../../samples/from_root.cmake)
clkit_add_sample(mirror UNLISTED
    SUMMARY "Exercise 2: mirror a picture, on a range that is larger than the picture"
    SIZES "the width" "the height")

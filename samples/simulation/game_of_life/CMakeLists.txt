include(../../from_root.cmake)
clkit_add_sample(game_of_life
    SUMMARY "Conway's Game of Life: a cell in each byte, against 32 cells in each word"
    SIZES "the width" "the height (default: the width)"
    OUTPUT "write the generations as an animated PNG, or as a file for each frame if the name has %d"
    OPTIONS "frames: how many --output writes (default: 100)"
    VARIANTS bytes bits
    LINK clkit::pictures)

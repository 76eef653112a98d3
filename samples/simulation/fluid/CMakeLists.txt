include(../../from_root.cmake)
clkit_add_sample(fluid
    SUMMARY "Flow past a plate by the lattice Boltzmann method: swapped buffers and constant memory"
    SIZES "the width" "the height (default: three eighths of the width)"
    OUTPUT "write the whirls as an animated PNG, or as a file for each frame if the name has %d"
    OPTIONS "frames: how many --output writes (default: 60)"
    DOUBLE
    LINK clkit::pictures
    REPLACES "FluidSimulation2D --type double")

include(../../from_root.cmake)
clkit_add_sample(heat
    SUMMARY "Heat a plate while the host plays thermostat, in fine-grained shared memory"
    REQUIRES svm_fine
    SIZES "the width" "the height (default: the width)"
    OUTPUT "write the temperatures as an animated PNG, or as a file for each frame if the name has %d"
    OPTIONS "frames: how many --output writes (default: 60)"
    LINK clkit::pictures
    REPLACES HeatPDE)

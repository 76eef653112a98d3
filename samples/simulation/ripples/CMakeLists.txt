include(../../from_root.cmake)
clkit_add_sample(ripples
    SUMMARY "Animate a mesh: a kernel writes the vertices of each frame"
    SIZES "the vertices across" "the vertices from front to back (default: as -x)"
    OUTPUT "write the mesh as an animated PNG, or as a file for each frame if the name has %d"
    OPTIONS "frames: how many --output writes, for one period (default: 25)"
    LINK clkit::pictures
    REPLACES SimpleGL)

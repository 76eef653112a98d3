include(../../from_root.cmake)
include(../../from_root.cmake)
clkit_add_sample(conjugate_gradient
    SUMMARY "Solve a large linear system by iteration, with every vector and scalar kept on the device"
    SIZES "the width of the grid" "its height (default: the width)"
    LINK reduction_ladder)

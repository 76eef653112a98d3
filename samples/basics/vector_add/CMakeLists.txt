include(../../from_root.cmake)
clkit_add_sample(vector_add
    SUMMARY "Add two vectors: buffers, a kernel and a launch, with the C++ bindings"
    SIZES "the length of the vectors"
    REPLACES CplusplusWrapper Template)

include(../../from_root.cmake)
clkit_add_sample(compile_link
    SUMMARY "Build a program in steps: a header, a library of device functions, and a kernel that links to it"
    SIZES "the number of elements"
    REQUIRES linker)

include(../../from_root.cmake)
clkit_add_sample(program_binary
    SUMMARY "Take a built program's binary from the driver, and run from that with no source"
    SIZES "the number of elements"
    OUTPUT "write the driver's binary, as it is"
    SHARED_KERNELS busy_work)

include(../../from_root.cmake)
clkit_add_sample(command_buffer
    SUMMARY "Record a series of launches once, and replay it with one call"
    SIZES "the number of elements" "the number of launches"
    VARIANTS enqueued replayed
    REQUIRES command_buffer
    SHARED_KERNELS busy_work)

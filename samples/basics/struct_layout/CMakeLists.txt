include(../../from_root.cmake)
clkit_add_sample(struct_layout
    SUMMARY "Share a struct with a kernel: float3 takes 16 bytes, and what happens when the host forgets"
    SIZES "the number of particles")

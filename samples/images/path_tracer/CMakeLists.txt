include(../../from_root.cmake)
clkit_add_sample(path_tracer
    SUMMARY "Render a scene by tracing random paths of light: structs, constant memory and divergence"
    SIZES "the width (default: 96, or 512 with --output)" "the height (default: three quarters of the width)"
    OUTPUT "write the picture as a PNG"
    OPTIONS "paths: how many for each pixel (default: 8, or 128 with --output)"
    SHARED_KERNELS random
    LINK clkit::pictures)

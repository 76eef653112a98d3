include(../../from_root.cmake)
clkit_add_sample(multi_device
    SUMMARY "Share a job between two devices: in one context, or with a context for each"
    SIZES "the number of elements"
    OPTIONS "with: the second device, named as for --device (default: another of the same platform, else the same again)"
    VARIANTS one_context two_contexts
    SHARED_KERNELS busy_work
    REPLACES SimpleMultiDevice)

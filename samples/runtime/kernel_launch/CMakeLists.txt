include(../../from_root.cmake)
clkit_add_sample(kernel_launch
    SUMMARY "What a launch costs: waiting for each kernel, flushing each, or sending them as a batch"
    SIZES "the number of launches"
    VARIANTS waited flushed batched
    REPLACES KernelLaunch)

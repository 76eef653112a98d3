include(../../from_root.cmake)
clkit_add_sample(concurrent_kernels
    SUMMARY "Run small, independent kernels side by side: on several queues, or on one that is out of order"
    SIZES "the work-items of each kernel"
    OPTIONS "kernels: how many kernels (default: 4)" "steps: the work for each work-item"
    VARIANTS one_queue many_queues out_of_order
    SHARED_KERNELS busy_work
    REPLACES ConcurrentKernel)

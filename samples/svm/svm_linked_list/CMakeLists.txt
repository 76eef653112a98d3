include(../../from_root.cmake)
clkit_add_sample(svm_linked_list
    SUMMARY "Host and device push onto one lock-free list at the same time, with compare-and-swap"
    SIZES "the number of nodes"
    REQUIRES svm_atomics svm_fine c11_device_atomics int64_atomics
    SHARED_KERNELS svm_scope
    REPLACES FineGrainSVMCAS)

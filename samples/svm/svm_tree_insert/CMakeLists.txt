include(../../from_root.cmake)
clkit_add_sample(svm_tree_insert
    SUMMARY "Host and device insert into one binary search tree at the same time, with no lock"
    SIZES "the number of keys to insert"
    REQUIRES svm_atomics svm_fine c11_device_atomics int64_atomics
    SHARED_KERNELS svm_scope
    REPLACES SVMAtomicsBinaryTreeInsert)

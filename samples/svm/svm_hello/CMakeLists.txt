include(../../from_root.cmake)
clkit_add_sample(svm_hello
    SUMMARY "The smallest shared virtual memory program: one pointer for host and device, map and unmap"
    SIZES "how many numbers to share"
    REQUIRES svm)

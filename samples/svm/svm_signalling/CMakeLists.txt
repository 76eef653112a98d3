include(../../from_root.cmake)
clkit_add_sample(svm_signalling
    SUMMARY "Talk to a kernel while it runs: questions and answers through fine-grained SVM and atomics"
    SIZES "the number of questions"
    REQUIRES svm_atomics svm_fine c11_device_atomics
    SHARED_KERNELS svm_scope
    REPLACES FineGrainSVM)

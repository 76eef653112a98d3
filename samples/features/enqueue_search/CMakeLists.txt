include(../../from_root.cmake)
clkit_add_sample(enqueue_search
    SUMMARY "A 64-way search in which each round launches the next, with no help from the host"
    SIZES "the length of the sorted array" "the number of keys"
    REQUIRES device_enqueue
    REPLACES BinarySearchDeviceSideEnqueue)

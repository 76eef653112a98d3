include(../../from_root.cmake)
clkit_add_sample(enqueue_bfs
    SUMMARY "Breadth-first search with its frontier in pipes, and a child kernel for each well-connected vertex"
    SIZES "the number of vertices"
    REQUIRES device_enqueue pipes
    REPLACES DeviceEnqueueBFS)

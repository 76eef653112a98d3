include(../../from_root.cmake)
clkit_add_sample(pipes
    SUMMARY "A producer kernel feeds a consumer through a pipe: packet by packet, or with reservations"
    SIZES "the number of packets"
    VARIANTS single reserved group
    REQUIRES pipes
    REPLACES "SimplePipe --variant single" "PipeProducerConsumerKernels --variant group")

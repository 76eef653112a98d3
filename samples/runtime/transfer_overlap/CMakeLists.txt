include(../../from_root.cmake)
clkit_add_sample(transfer_overlap
    SUMMARY "Hide transfers behind kernels: a pipeline of chunks on three queues, with pinned or mapped memory"
    SIZES "the number of elements"
    OPTIONS "chunks: the most pieces to cut the data into (default: 8)" "steps: the work for each element"
    VARIANTS serial pipelined mapped
    SHARED_KERNELS busy_work
    REPLACES AsyncDataTransfer TransferOverlap TransferOverlapCPP)

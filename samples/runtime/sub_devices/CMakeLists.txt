include(../../from_root.cmake)
clkit_add_sample(sub_devices
    SUMMARY "Split a device in two, give each half a queue, and migrate buffers between them"
    SIZES "the number of elements in each buffer"
    REQUIRES sub_devices
    SHARED_KERNELS busy_work
    REPLACES DeviceFission DeviceFission11Ext)

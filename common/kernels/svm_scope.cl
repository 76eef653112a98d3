// The scope of an atomic that the host takes part in. Some CPU drivers offer SVM atomics without the widest scope:
// there the device's own scope covers the host too, since both are the same cores.
#if __OPENCL_C_VERSION__ == 200 || defined(__opencl_c_atomic_scope_all_devices)
#define WITH_HOST memory_scope_all_svm_devices
#else
#define WITH_HOST memory_scope_device
#endif

// For atomic_ulong, which holds a pointer of either width.
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

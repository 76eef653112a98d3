// 64-bit atomics are an extension, and their names begin with atom_.
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

// Each match adds 2^33 - 1, so that nearly every addition carries from the low word into the high one.
kernel void count(global const uchar* values, uint n, uchar wanted, global ulong* total) {
    const uint i = get_global_id(0);
    if (i < n && values[i] == wanted) atom_add(total, 0x1FFFFFFFFUL);
}

// Reverses each work-group's part of the array.
kernel void reverse(global const int* in, global int* out, local int* scratch) {
#ifdef WITH_TYPO
    scratch[get_local_id(0)] = inn[get_global_id(0)];
#else
    scratch[get_local_id(0)] = in[get_global_id(0)];
#endif
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = scratch[get_local_size(0) - 1 - get_local_id(0)];
}

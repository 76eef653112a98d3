// Safe only if there is exactly one work-item for each element. get_global_id includes the launch's offset.
kernel void square(global const uint* in, global uint* out, uint n) {
    const size_t i = get_global_id(0);
    out[i] = in[i] * in[i];
}

// Work-items past the end do nothing.
kernel void square_guarded(global const uint* in, global uint* out, uint n) {
    const size_t i = get_global_id(0);
    if (i < n) out[i] = in[i] * in[i];
}

// Any number of work-items will do. Neighbours still touch neighbouring elements.
kernel void square_looped(global const uint* in, global uint* out, uint n) {
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0)) out[i] = in[i] * in[i];
}

// out[i] is a weighted sum of the TAPS values from in[i] on. Values past the end count as zero.
kernel void smooth(global const int* in,   // global: a buffer, which every work-item sees
                   constant int* weights,  // constant: a small buffer that no work-item writes
                   local int* window,      // local: one for each work-group, gone when the group ends
                   global int* out, uint n) {
    const uint lane = get_local_id(0), lanes = get_local_size(0), first = get_group_id(0) * lanes;

    // The group fetches what it needs once, instead of each work-item fetching TAPS values.
    for (uint k = lane; k < lanes + TAPS - 1; k += lanes) window[k] = first + k < n ? in[first + k] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    int sum = 0;  // private: what a variable is unless it says otherwise, one for each work-item
    for (uint tap = 0; tap < TAPS; ++tap) sum += weights[tap] * window[lane + tap];
    if (first + lane < n) out[first + lane] = sum;
}

// The form for CPUs. A work-item goes through a long run in the CPU's own vectors, which its prefetcher can follow.
kernel void saxpy(float a, global const float* restrict x, global float* restrict y, uint n) {
    const size_t first = get_global_id(0) * RUN, last = min(first + RUN, (size_t)n);
    size_t i = first;
    for (; i + WIDTH <= last; i += WIDTH) VECTOR_AT(y + i) += a * VECTOR_AT(x + i);
    for (; i < last; ++i) y[i] += a * x[i];
}

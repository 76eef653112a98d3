// The body of a loop, without the loop: every work-item runs this once, with its own index.
kernel void add(global const float* a, global const float* b, global float* sum) {
    const size_t i = get_global_id(0);
    sum[i] = a[i] + b[i];
}

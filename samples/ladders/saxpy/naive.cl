// One work-item for each element.
kernel void saxpy(float a, global const float* x, global float* y, uint n) {
    const uint i = get_global_id(0);
    if (i < n) y[i] += a * x[i];
}

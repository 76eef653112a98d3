// Four elements for each work-item, in one load. A GPU's work-items are limited in number, so this is how it gets more
// bytes on their way at once.
kernel void saxpy(float a, global const float* restrict x, global float* restrict y, uint n) {
    const uint i = get_global_id(0);
    if (i < n / 4) {
        ((global float4*)y)[i] += a * ((global const float4*)x)[i];
    } else {
        for (uint j = 4 * i; j < n; ++j) y[j] += a * x[j];
    }
}

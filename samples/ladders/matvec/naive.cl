// One work-item for each row. Neighbours read addresses that are a whole row apart.
kernel void matvec(global const float* a, global const float* x, global float* y, uint rows, uint columns) {
    const uint row = get_global_id(0);
    if (row >= rows) return;
    float sum = 0;
    for (uint i = 0; i < columns; ++i) sum += a[row * columns + i] * x[i];
    y[row] = sum;
}

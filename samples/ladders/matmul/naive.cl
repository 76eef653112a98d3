// One work-item for each element of C. Every multiplication loads both its operands from global memory.
kernel void matmul(global const REAL* a, global const REAL* b, global REAL* c, uint m, uint n, uint k) {
    const uint column = get_global_id(0), row = get_global_id(1);
    if (row >= m || column >= n) return;
    REAL sum = 0;
    for (uint i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + column];
    c[row * n + column] = sum;
}

// One work-group finds the largest entry of column k, on or below the diagonal, and swaps its row into place.
kernel void pivot(global double* a, global uint* swaps, uint n, uint k, local double* sizes, local uint* rows) {
    const uint lane = get_local_id(0), lanes = get_local_size(0);
    sizes[lane] = -1;
    rows[lane] = k;
    for (uint row = k + lane; row < n; row += lanes) {
        const double size = fabs(a[row * n + k]);
        if (size > sizes[lane]) sizes[lane] = size, rows[lane] = row;
    }
    for (uint reach = lanes / 2; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < reach && sizes[lane + reach] > sizes[lane])
            sizes[lane] = sizes[lane + reach], rows[lane] = rows[lane + reach];
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    const uint best = rows[0];
    if (lane == 0) swaps[k] = best;
    for (uint column = lane; column < n; column += lanes) {
        const double upper = a[k * n + column];
        a[k * n + column] = a[best * n + column];
        a[best * n + column] = upper;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    for (uint row = k + 1 + lane; row < n; row += lanes) a[row * n + k] /= a[k * n + k];  // this column of L
}

// Subtracts a multiple of row k from each row below it. A tile shares its piece of that row, and its multipliers.
kernel void eliminate(global double* a, uint n, uint k, local double* of_row, local double* multipliers) {
    const uint x = get_local_id(0), y = get_local_id(1);
    const uint column = k + 1 + get_global_id(0), row = k + 1 + get_global_id(1);
    if (y == 0 && column < n) of_row[x] = a[k * n + column];
    if (x == 0 && row < n) multipliers[y] = a[row * n + k];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (row < n && column < n) a[row * n + column] -= multipliers[y] * of_row[x];
}

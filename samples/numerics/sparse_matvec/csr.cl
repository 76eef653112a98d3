// Row r has the entries from starts[r] up to starts[r + 1]. Each is a value and the column that it stands in.
float part_of_row(global const uint* starts, global const uint* columns, global const float* values,
                  global const float* x, uint row, uint lane, uint lanes) {
    float sum = 0;
    for (uint k = starts[row] + lane; k < starts[row + 1]; k += lanes) sum += values[k] * x[columns[k]];
    return sum;
}

// Neighbours read a whole row apart, and a long row holds them all up.
kernel void scalar(global const uint* starts, global const uint* columns, global const float* values,
                   global const float* x, global float* y, uint rows, local float* scratch) {
    const uint row = get_global_id(0);
    if (row < rows) y[row] = part_of_row(starts, columns, values, x, row, 0, 1);
}

// The work-items along dimension 0 share a row, so they read neighbouring entries. Then they add up their parts.
kernel void shared_rows(global const uint* starts, global const uint* columns, global const float* values,
                        global const float* x, global float* y, uint rows, local float* scratch) {
    const uint row = get_group_id(0) * get_local_size(1) + get_local_id(1), lane = get_local_id(0);
    const float part = row < rows ? part_of_row(starts, columns, values, x, row, lane, get_local_size(0)) : 0;
    const float sum = row_sum(part, scratch);
    if (row < rows && lane == 0) y[row] = sum;
}

// Each kernel has a work-item for each cell. The first three also leave the terms of the next dot product.

#define CELL (get_global_id(1) * get_global_size(0) + get_global_id(0))

kernel void begin(global const float* b, global float* x, global float* residual, global float* direction,
                  global float* terms) {
    x[CELL] = 0;
    residual[CELL] = direction[CELL] = b[CELL];
    terms[CELL] = b[CELL] * b[CELL];
}

// The matrix is never stored. Its row for a cell has 5 for the cell itself and -1 for each neighbour.
kernel void multiply(global const float* direction, global float* product, global float* terms) {
    const size_t x = get_global_id(0), y = get_global_id(1), width = get_global_size(0), i = CELL;
    float sum = 5 * direction[i];
    if (x > 0) sum -= direction[i - 1];
    if (x + 1 < width) sum -= direction[i + 1];
    if (y > 0) sum -= direction[i - width];
    if (y + 1 < get_global_size(1)) sum -= direction[i + width];
    product[i] = sum;
    terms[i] = direction[i] * sum;
}

// Goes along the direction, as far as makes the error least.
kernel void advance(global const float* direction, global const float* product, global const float* squared_residual,
                    global const float* curvature, global float* x, global float* residual, global float* terms) {
    const float length = *squared_residual / *curvature;
    x[CELL] += length * direction[CELL];
    residual[CELL] -= length * product[CELL];
    terms[CELL] = residual[CELL] * residual[CELL];
}

// The next direction is the residual, bent so that going along it undoes none of the earlier steps.
kernel void turn(global const float* residual, global const float* squared_now, global const float* squared_before,
                 global float* direction) {
    direction[CELL] = residual[CELL] + *squared_now / *squared_before * direction[CELL];
}

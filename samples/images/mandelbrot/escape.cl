// Near the set's edge one rounding changes the answer. With no fused multiply-add, every device rounds as the host
// does.
#pragma OPENCL FP_CONTRACT OFF

// How many steps of z -> z * z + c it takes to leave the circle of radius 2.
kernel void escape_scalar(global uint* steps, REAL left, REAL top, REAL pixel, uint width, uint limit) {
    const uint column = get_global_id(0), row = get_global_id(1);
    const REAL cx = left + column * pixel, cy = top - row * pixel;
    REAL x = 0, y = 0;
    uint count = 0;
    for (; count < limit && x * x + y * y <= 4; ++count) {
        const REAL next_x = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next_x;
    }
    steps[row * width + column] = count;
}

// Eight pixels at once. A vector cannot branch, so those that have left stand still until the last one does.
kernel void escape_vector(global uint* steps, REAL left, REAL top, REAL pixel, uint width, uint limit) {
    const uint column = 8 * get_global_id(0), row = get_global_id(1);
    const REAL8 cx = left + ((REAL)column + (REAL8)(0, 1, 2, 3, 4, 5, 6, 7)) * pixel, cy = top - row * pixel;
    REAL8 x = 0, y = 0;
    int8 counts = 0;
    for (uint step = 0; step < limit; ++step) {
        const MASK8 inside = x * x + y * y <= 4;  // -1 for true, in integers as wide as REAL
        if (!any(inside)) break;
        counts -= convert_int8(inside);
        const REAL8 next_x = x * x - y * y + cx;
        y = select(y, 2 * x * y + cy, inside);
        x = select(x, next_x, inside);
    }
    const int lanes[8] = {counts.s0, counts.s1, counts.s2, counts.s3, counts.s4, counts.s5, counts.s6, counts.s7};
    for (uint i = 0; i < 8 && column + i < width; ++i) steps[row * width + column + i] = lanes[i];
}

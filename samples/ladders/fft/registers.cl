// A work-item transforms a whole column of up to 16 points in its registers. One pass does the work of four.
kernel void transform(PASS_ARGUMENTS, Pass pass) {
    const uint column = get_global_id(0);
    if (column >= columns) return;
    float2 points[RADIX];
    UNROLL
    for (uint row = 0; row < RADIX; ++row) points[row] = load(pass, in, twiddles, chirp, column, row);
    JOINED(dft, RADIX)(points);
    UNROLL
    for (uint row = 0; row < RADIX; ++row) store(pass, out, chirp, spectrum, column, row, points[row]);
}

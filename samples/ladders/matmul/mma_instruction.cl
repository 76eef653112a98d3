// The 32 work-items of a warp together add the product of a 16 x 4 and a 4 x 8 matrix to a 16 x 8 one. With
// g = lane / 4 and t = lane % 4, a lane holds A[g][t] and A[g + 8][t], B[t][g], and columns 2t and 2t + 1 of rows g and
// g + 8 of the sum.
INLINE void multiply_add(double* sum, const double* a, double b) {
    __asm__("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
            : "+d"(sum[0]), "+d"(sum[1]), "+d"(sum[2]), "+d"(sum[3])
            : "d"(a[0]), "d"(a[1]), "d"(b));
}

#if PROBE
// One such product, for the host to check before it relies on the instruction.
kernel void probe(global const double* a, global const double* b, global double* c) {
    const uint g = get_local_id(0) / 4, t = get_local_id(0) % 4;
    const double column[2] = {a[g * 4 + t], a[(g + 8) * 4 + t]};
    double sum[4] = {0};
    multiply_add(sum, column, b[t * 8 + g]);
    for (uint i = 0; i < 4; ++i) c[(g + i / 2 * 8) * 8 + 2 * t + i % 2] = sum[i];
}
#endif

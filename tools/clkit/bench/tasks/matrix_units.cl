// Nothing but NVIDIA's matrix instruction for doubles, with which 32 work-items add a 16 x 4 times a 4 x 8 matrix to
// one of 16 x 8. Every element of the factors is `one`, so each step adds 4 to every result.
kernel void multiply_add(global double* sums, double one, uint rounds) {
    double c[CHAINS][4];
#pragma unroll
    for (uint i = 0; i < 4 * CHAINS; ++i) c[i / 4][i % 4] = i;

    for (uint round = 0; round < rounds; ++round) {
#pragma unroll
        for (uint chain = 0; chain < CHAINS; ++chain) {
            __asm__ volatile(
                "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%4}, {%4}, {%0,%1,%2,%3};"
                : "+d"(c[chain][0]), "+d"(c[chain][1]), "+d"(c[chain][2]), "+d"(c[chain][3])
                : "d"(one));
        }
    }

    double sum = 0;
#pragma unroll
    for (uint i = 0; i < 4 * CHAINS; ++i) sum += c[i / 4][i % 4];
    sums[get_global_id(0)] = sum;
}

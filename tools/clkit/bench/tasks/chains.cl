// Nothing but multiply-adds of the type VECTOR, in CHAINS chains that do not wait for each other. The compiler knows
// neither the starts nor a and b, so it can take no short cut.
kernel void multiply_add(global const VECTOR* starts, global VECTOR* sums, SCALAR a, SCALAR b, uint rounds) {
    VECTOR x[CHAINS];
#pragma unroll
    for (uint chain = 0; chain < CHAINS; ++chain) x[chain] = starts[get_global_id(0) % 2 * CHAINS + chain];

    for (uint round = 0; round < rounds; ++round) {
#pragma unroll
        for (uint step = 0; step < STEPS; ++step) {
#pragma unroll
            for (uint chain = 0; chain < CHAINS; ++chain) x[chain] = x[chain] * a + b;
        }
    }

    VECTOR sum = 0;
#pragma unroll
    for (uint chain = 0; chain < CHAINS; ++chain) sum += x[chain];
    sums[get_global_id(0)] = sum;
}

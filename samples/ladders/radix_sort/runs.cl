// BITS bits a pass. A work-item counts the digits of a run of keys, and later deals those keys out in order. The counts
// are stored digit by digit, so their scan is the place of each run's first key with each digit.
//
// With short runs and four bits this is the `digits` rung. With long runs and eight it is the form for CPUs.

#define DIGITS (1 << BITS)

kernel void count(global const uint* in, global uint* counts, uint n, uint shift) {
    const size_t run = get_global_id(0), runs = (n + RUN - 1) / RUN, end = min((size_t)n, (run + 1) * RUN);
    if (run >= runs) return;
    uint bins[DIGITS];
    for (uint digit = 0; digit < DIGITS; ++digit) bins[digit] = 0;
#pragma unroll 4
    for (size_t i = run * RUN; i < end; ++i) ++bins[(in[i] >> shift) % DIGITS];
    for (uint digit = 0; digit < DIGITS; ++digit) counts[digit * runs + run] = bins[digit];
}

kernel void scatter(global const uint* in, global uint* out, global const uint* places, uint n, uint shift) {
    const size_t run = get_global_id(0), runs = (n + RUN - 1) / RUN, end = min((size_t)n, (run + 1) * RUN);
    if (run >= runs) return;
    uint next[DIGITS];
    for (uint digit = 0; digit < DIGITS; ++digit) next[digit] = places[digit * runs + run];
#pragma unroll 4
    for (size_t i = run * RUN; i < end; ++i) {
        const uint key = in[i];
        out[next[(key >> shift) % DIGITS]++] = key;
    }
}

// BITS bits a pass. A work-item counts the digits of a run of keys, and later deals those keys out in order. The counts
// are stored digit by digit, so their scan is the place of each run's first key with each digit.

#define DIGITS (1 << BITS)

void count_run(global const uint* keys, size_t length, uint shift, uint* bins) {
    for (uint digit = 0; digit < DIGITS; ++digit) bins[digit] = 0;
#pragma unroll 4
    for (size_t i = 0; i < length; ++i) ++bins[(keys[i] >> shift) % DIGITS];
}

void deal_run(global const uint* keys, size_t length, uint shift, uint* next, global uint* out) {
#pragma unroll 4
    for (size_t i = 0; i < length; ++i) {
        const uint key = keys[i];
        out[next[(key >> shift) % DIGITS]++] = key;
    }
}

kernel void count(global const uint* in, global uint* counts, uint n, uint shift) {
    const uint run = get_global_id(0), runs = (n + RUN - 1) / RUN;
    if (run >= runs) return;
    uint bins[DIGITS];
    count_run(in + run * RUN, min(n - run * RUN, (uint)RUN), shift, bins);
    for (uint digit = 0; digit < DIGITS; ++digit) counts[digit * runs + run] = bins[digit];
}

kernel void scatter(global const uint* in, global uint* out, global const uint* places, uint n, uint shift) {
    const uint run = get_global_id(0), runs = (n + RUN - 1) / RUN;
    if (run >= runs) return;
    uint next[DIGITS];
    for (uint digit = 0; digit < DIGITS; ++digit) next[digit] = places[digit * runs + run];
    deal_run(in + run * RUN, min(n - run * RUN, (uint)RUN), shift, next, out);
}

// The form for CPUs: digits.cl with eight bits and long runs, and another scatter. Writing to 256 places in turn wears
// out the cache, above all when they are a power of two apart. So keys wait in a line of 16 for each digit, which is
// written out when it is full. Needs common/kernels/lanes.cl.

kernel void scatter_lines(global const uint* in, global uint* out, global const uint* places, uint n, uint shift) {
    const uint run = get_global_id(0), runs = get_global_size(0), end = min(n, (run + 1) * RUN);
    Vector lines[DIGITS];
    uint first[DIGITS], next[DIGITS];
    for (uint digit = 0; digit < DIGITS; ++digit) first[digit] = next[digit] = places[digit * runs + run];

    for (size_t i = run * RUN; i < end; ++i) {
        const uint key = in[i], digit = (key >> shift) % DIGITS, place = next[digit]++;
        lines[digit].at[place % 16] = key;
        if (place % 16 < 15) continue;
        if (place - first[digit] >= 15) {
            STREAM(lines[digit].all, out + (place - 15));
        } else {
            // The start of this line is another run's.
            for (uint j = first[digit]; j <= place; ++j) out[j] = lines[digit].at[j % 16];
        }
    }
    for (uint digit = 0; digit < DIGITS; ++digit) {
        for (uint j = max(first[digit], next[digit] / 16 * 16); j < next[digit]; ++j) out[j] = lines[digit].at[j % 16];
    }
}

// The whole sort by one work-item, for keys so few that the launches would take longer than the work.
kernel void sort_few(global const uint* in, global uint* out, global uint* spare, uint n) {
    for (uint pass = 0; pass < 32 / BITS; ++pass) {
        global uint* to = pass % 2 == 0 ? spare : out;
        uint next[DIGITS];
        count_run(in, n, pass * BITS, next);
        for (uint digit = 0, sum = 0; digit < DIGITS; ++digit) {
            const uint bin = next[digit];
            next[digit] = sum;
            sum += bin;
        }
        deal_run(in, n, pass * BITS, next, to);
        in = to;
    }
}

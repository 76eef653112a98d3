// Adds to counts[d], which starts at 0, how often the digit d occurs. The range may be longer than n.
kernel void count_digits(global const uchar* digits, global uint* counts, uint n) {
    // TODO: count this work-item's digit. Many others are adding to the same ten counters.
}

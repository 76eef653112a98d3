// Core OpenCL has no atomic add for floats, but compare-and-swap can make any update atomic: compute the new value
// from a guess at the old one, and store it only if the guess was right. A failed swap returns the next guess.
void add_atomically(global float* total, float amount) {
    uint guess = 0;
    for (;;) {
        const uint seen = atomic_cmpxchg((global uint*)total, guess, as_uint(as_float(guess) + amount));
        if (seen == guess) return;
        guess = seen;
    }
}

kernel void count(global const uchar* values, uint n, uchar wanted, global float* total) {
    local uint counter;
    const uint found = count_in_group(values, n, wanted, &counter);
    if (get_local_id(0) == 0) add_atomically(total, found * 0.25f);
}

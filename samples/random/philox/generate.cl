// philox() and random_bits() are in common/kernels/random.cl, which is built together with this file.

// Number i is known without numbers 0 to i - 1, so every work-item can go straight to its own.
kernel void generate(global uint4* numbers, uint seed) {
    const uint i = get_global_id(0);
    numbers[i] = random_bits(seed, i, 0, 0);
}

kernel void answer(global const uint4* counters, global const uint2* keys, global uint4* answers) {
    const uint i = get_global_id(0);
    answers[i] = philox(counters[i], keys[i]);
}

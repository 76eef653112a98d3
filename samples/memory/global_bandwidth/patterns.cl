// A pattern says which word a work-item visits k-th. Each visits every word below n exactly once.

uint interleaved(uint k, uint n) { return k * get_global_size(0) + get_global_id(0); }

uint chunked(uint k, uint n) { return get_global_id(0) * VISITS + k; }

// Each step can be undone, so this shuffles the numbers of `bits` bits. Repeating it gets back below n.
uint random(uint k, uint n) {
    const uint bits = 32 - clz(max(n - 1, 3u));
    uint word = interleaved(k, n);
    if (word >= n) return word;
    do {
        word = (word * 0x9E3779B1) & ((1u << bits) - 1);
        word ^= word >> (bits / 2);
    } while (word >= n);
    return word;
}

#define DEFINE_KERNELS(pattern)                                                       \
    kernel void read_##pattern(global const uint* words, global uint* sums, uint n) { \
        uint sum = 0;                                                                 \
        for (uint k = 0; k < VISITS; ++k) {                                           \
            const uint word = pattern(k, n);                                          \
            if (word < n) sum += words[word];                                         \
        }                                                                             \
        sums[get_global_id(0)] = sum;                                                 \
    }                                                                                 \
    kernel void write_##pattern(global uint* words, uint n) {                         \
        for (uint k = 0; k < VISITS; ++k) {                                           \
            const uint word = pattern(k, n);                                          \
            if (word < n) words[word] = word;                                         \
        }                                                                             \
    }

DEFINE_KERNELS(interleaved)
DEFINE_KERNELS(chunked)
DEFINE_KERNELS(random)

// At every step, neighbouring work-items read words that are `stride` apart.
kernel void read_local(global const uint* words, global uint* sums, uint stride) {
    local uint shared[WORDS + READS];
    for (uint i = get_local_id(0); i < WORDS + READS; i += get_local_size(0)) shared[i] = words[i];
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint start = get_local_id(0) * stride % WORDS;
    uint sum = 0;
    for (uint k = 0; k < READS; ++k) sum += shared[start + k];
    sums[get_global_id(0)] = sum;
}

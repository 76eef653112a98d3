// The form for CPUs: one work-item for a long run, and no tree. It reads the four quarters of its run side by side,
// which gives the prefetcher four streams, and the adder four sums that need not wait for each other.
kernel void reduce(global const float* in, global float* sums, uint n) {
    const uint first = get_global_id(0) * RUN, length = min(n - first, (uint)RUN), quarter = length / 64;
    global const float16* vectors = (global const float16*)(in + first);

    float16 a = 0, b = 0, c = 0, d = 0;
    for (uint i = 0; i < quarter; ++i) {
        a += vectors[i];
        b += vectors[i + quarter];
        c += vectors[i + 2 * quarter];
        d += vectors[i + 3 * quarter];
    }
    const float16 all = (a + b) + (c + d);
    const float4 four = (all.s0123 + all.s4567) + (all.s89ab + all.scdef);
    float sum = (four.x + four.y) + (four.z + four.w);
    for (uint i = quarter * 64; i < length; ++i) sum += in[first + i];
    sums[get_global_id(0)] = sum;
}

// Nothing but memory traffic. A work-group walks along STREAMS stretches at once, STEPS vectors for each work-item in
// each. Needs lanes.cl.

size_t place(uint step, uint stream) {
    return ((get_group_id(0) * STREAMS + stream) * STEPS + step) * GROUP + get_local_id(0);
}

kernel void fill(global uint* out, uint factor) { out[get_global_id(0)] = (uint)get_global_id(0) * factor; }

kernel void read_all(global const realn* in, global uint* sums) {
    Vector sum;
    sum.all = 0;
#pragma unroll 8
    for (uint step = 0; step < STEPS; ++step) {
        UNROLL
        for (uint stream = 0; stream < STREAMS; ++stream) sum.all += in[place(step, stream)];
    }
    uint total = 0;
    UNROLL
    for (uint lane = 0; lane < WIDTH; ++lane) total += sum.at[lane];
    sums[get_global_id(0)] = total;
}

kernel void copy_all(global const realn* restrict in, global realn* restrict out) {
#pragma unroll 8
    for (uint step = 0; step < STEPS; ++step) {
        UNROLL
        for (uint stream = 0; stream < STREAMS; ++stream) {
            STREAM(in[place(step, stream)], out + place(step, stream));
        }
    }
}

// The form for CPUs. A core is good at walking along memory, so one work-item takes a long run, with no local memory
// and no barrier. The first launch adds up each run, and the second scans each, starting from the sum of those before
// it.

uint add_lanes(uint16 v) {
    const uint4 quarter = v.s0123 + v.s4567 + v.s89ab + v.scdef;
    return quarter.x + quarter.y + quarter.z + quarter.w;
}

// Only for whole runs: nothing needs the sum of the last one.
kernel void add_runs(global const uint16* in, global uint* totals) {
    in += get_global_id(0) * (RUN / 16);
    uint16 sum = 0;
    for (uint i = 0; i < RUN / 64; ++i) {
        // Four streams keep more of the prefetcher busy than one.
        sum += (in[i] + in[i + RUN / 64]) + (in[i + 2 * RUN / 64] + in[i + 3 * RUN / 64]);
    }
    totals[get_global_id(0)] = add_lanes(sum);
}

kernel void scan_runs(global const uint* in, global uint* out, global const uint* totals, uint n) {
    // The last run first, since it may still be in the cache. A work-group is one work-item.
    const uint run = get_num_groups(0) - 1 - get_group_id(0), end = min(n, (run + 1) * RUN);
    uint sum = 0;
    for (uint earlier = 0; earlier < run; ++earlier) sum += totals[earlier];

    // The naive rung's steps, within one vector register.
    uint i = run * RUN;
    uint16 before = sum;
    for (; i + 16 <= end; i += 16) {
        const uint16 values = *(global const uint16*)(in + i);
        uint16 v = values;
        v += (uint16)(0, v.s012, v.s3456, v.s789abcde);
        v += (uint16)((uint2)0, v.s01, v.s2345, v.s6789abcd);
        v += (uint16)((uint4)0, v.s0123, v.s456789ab);
        v += (uint16)((uint8)0, v.lo);
        *(global uint16*)(out + i) = before + v - values;
        before += v.sf;
    }
    for (sum = before.s0; i < end; ++i) {
        out[i] = sum;
        sum += in[i];
    }
}

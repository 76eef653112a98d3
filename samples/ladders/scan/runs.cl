// The form for CPUs. A core is good at walking along memory, so one work-item for each core takes long runs, with no
// local memory and no barrier. It adds up a run, posts the total for the others, and scans the run while that is still
// in its cache.

// Only for whole runs: nothing needs the sum of the last one.
uint add_up(global const uint16* in) {
    uint16 sum = 0;
    for (uint i = 0; i < RUN / 64; ++i) {
        // Four streams keep more of the prefetcher busy than one.
        sum += (in[i] + in[i + RUN / 64]) + (in[i + 2 * RUN / 64] + in[i + 3 * RUN / 64]);
    }
    const uint4 quarter = sum.s0123 + sum.s4567 + sum.s89ab + sum.scdef;
    return quarter.x + quarter.y + quarter.z + quarter.w;
}

// Nobody waits: whoever misses a total works it out. Each half carries its own mark, so they may arrive in any order.
#define POSTED 0x10000
uint total_of(uint run, global const uint* in, volatile global uint* halves) {
    const uint low = atomic_or(&halves[2 * run], 0), high = atomic_or(&halves[2 * run + 1], 0);
    if (low & high & POSTED) return high << 16 | (low & 0xFFFF);
    const uint total = add_up((global const uint16*)(in + run * RUN));
    atomic_or(&halves[2 * run], POSTED | (total & 0xFFFF));
    atomic_or(&halves[2 * run + 1], POSTED | total >> 16);
    return total;
}

// The naive rung's steps, within one vector register.
void scan_run(global const uint* in, global uint* out, uint length, uint sum) {
    uint i = 0;
    uint16 before = sum;
    for (; i + 16 <= length; i += 16) {
        const uint16 values = *(global const uint16*)(in + i);
        uint16 v = values;
        v += (uint16)(0, v.s012, v.s3456, v.s789abcde);
        v += (uint16)((uint2)0, v.s01, v.s2345, v.s6789abcd);
        v += (uint16)((uint4)0, v.s0123, v.s456789ab);
        v += (uint16)((uint8)0, v.lo);
        *(global uint16*)(out + i) = before + v - values;
        before += v.sf;
    }
    for (sum = before.s0; i < length; ++i) {
        out[i] = sum;
        sum += in[i];
    }
}

// The board starts as zeros. Its first word hands out the runs, and the totals follow.
kernel void scan(global const uint* in, global uint* out, uint n, volatile global uint* board) {
    const uint last = (n - 1) / RUN;
    uint sum = 0, added = 0;
    for (uint run = get_global_id(0); run <= last; run = get_global_size(0) + atomic_inc(board)) {
        if (run < last) total_of(run, in, board + 1);
        for (; added < run; ++added) sum += total_of(added, in, board + 1);
        scan_run(in + run * RUN, out + run * RUN, min(n - run * RUN, (uint)RUN), sum);
        if (run == last) break;
    }
}

// Does the job of clEnqueueFillBuffer, which OpenCL 1.1 lacks.
kernel void clear(global uint* board, uint words) {
    for (uint i = 0; i < words; ++i) board[i] = 0;
}

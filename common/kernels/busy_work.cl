// Work whose cost can be dialled, for samples that are about queues and devices rather than about a kernel.
// `in` and `out` may be the same buffer. <clkit/busy_work.hpp> predicts the result.
kernel void busy_work(global const uint* in, global uint* out, uint steps) {
    const size_t i = get_global_id(0);
    uint value = in[i];
    for (uint step = 0; step < steps; ++step) value = value * 1664525 + 1013904223;
    out[i] = value;
}

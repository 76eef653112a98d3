// For the checks that ask a program and its kernels about themselves.

kernel void add_to(global const uint* restrict in, global uint* out, uint amount) {
    out[get_global_id(0)] = in[get_global_id(0)] + amount;
}

kernel __attribute__((reqd_work_group_size(2, 1, 1))) void pairs(global uint* out, local uint* more,
                                                                 constant float4* unused) {
    local uint ours[100];
    ours[out[get_global_id(0)] % 100] = get_local_size(0);
    more[get_local_id(0)] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = ours[out[get_global_id(0)] % 100] + more[0];
}

// section: binary
// Adds as add_to does, by way of a barrier and local memory.
kernel void add_to(global const uint* in, global uint* out, uint amount) {
    local uint ours[64];
    const size_t me = get_local_id(0), last = get_local_size(0) - 1;
    ours[last - me] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = ours[last - me] + amount;
}

// section: caller
uint sum(uint a, uint b);
extern constant uint bias;
kernel void add_to(global const uint* in, global uint* out, uint amount) {
    out[get_global_id(0)] = sum(in[get_global_id(0)], amount) - bias;
}

// section: callee
constant uint bias = BIAS;
uint sum(uint a, uint b) { return a + b + BIAS; }

// section: arithmetic
kernel void arithmetic(global const float* in, global float* out) {
    const size_t i = get_global_id(0);
    const float a = in[2 * i], b = in[2 * i + 1];
    out[3 * i] = a * b + 1.5f;
    out[3 * i + 1] = a / b;
    out[3 * i + 2] = sqrt(a);
}

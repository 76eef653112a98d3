// Kernels in which a work-group works together. All take the same arguments, and `shared` holds a word for each item.
#define KERNEL(name) kernel void name(global const uint* in, global uint* out, local uint* shared, uint four)
#define PLACE const uint i = get_global_id(0), me = get_local_id(0), n = get_local_size(0), first = i - me

// section: barrier/local
KERNEL(barrier_local) {
    PLACE;
    shared[me] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = shared[n - 1 - me];
}

// section: barrier/global
KERNEL(barrier_global) {
    PLACE;
    out[i] = in[i];
    barrier(CLK_GLOBAL_MEM_FENCE);
    const uint theirs = out[first + n - 1 - me];
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    out[i] = theirs;
}

// section: barrier/work_group_barrier
KERNEL(barrier_work_group_barrier) {
    PLACE;
    shared[me] = in[i];
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    const uint theirs = shared[n - 1 - me];
    work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
    shared[me] = 0;
    out[i] = theirs;
}

// section: barrier/loop
uint next_ones(local uint* shared, uint value) {
    shared[get_local_id(0)] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = shared[(get_local_id(0) + 1) % get_local_size(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}
KERNEL(barrier_loop) {
    PLACE;
    uint value = in[i];
    for (uint round = 0; round < four + get_group_id(0); ++round) value = next_ones(shared, value) + round;
    out[i] = value;
}

// section: barrier/branch
KERNEL(barrier_branch) {
    PLACE;
    uint value = in[i];
    for (uint round = 0; round < four; ++round) {
        if (round == get_group_id(0)) {
            shared[me] = value;
            barrier(CLK_LOCAL_MEM_FENCE);
            value = shared[n - 1 - me];
        } else {
            value += 1;
        }
    }
    out[i] = value;
}

// section: barrier/reduction
KERNEL(barrier_reduction) {
    PLACE;
    // Some items go round once more than others.
    uint least = UINT_MAX;
    for (uint at = me; at < n + n / 2 + 1; at += n) least = min(least, in[first + at % n] >> (at / n));
    shared[me] = least;
    for (uint apart = n / 2; apart > 0; apart /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < apart) shared[me] = min(shared[me], shared[me + apart]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = shared[0];
}

// section: barrier/first_item
KERNEL(barrier_first_item) {
    PLACE;
    out[i] = in[i];
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (me == 0) out[first] += four;
}

// section: barrier/private_array
KERNEL(barrier_private_array) {
    PLACE;
    uint mine[16];
    for (uint k = 0; k < four * four; ++k) mine[k] = in[i] + k;
    shared[me] = in[i] % 16;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = mine[shared[n - 1 - me]];
}

// section: local/partly_active
KERNEL(local_partly_active) {
    PLACE;
    shared[me] = four;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < 16) shared[n - 1 - me] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = shared[me];
}

// section: local/variables
KERNEL(local_variables) {
    PLACE;
    local uchar bytes[257];
    local uint4 vectors[256];
    local uint one;
    bytes[me] = in[i];
    vectors[me] = (uint4)(1, 2, in[i] >> 8, 3);
    shared[me] = in[i] >> 16;
    if (me == n - 1) one = in[i];
    mem_fence(CLK_LOCAL_MEM_FENCE);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = bytes[n - 1 - me] + vectors[n - 1 - me].z + shared[n - 1 - me] + one;
}

// section: async/copy_in
KERNEL(async_copy_in) {
    PLACE;
    prefetch(in + i, 1);
    event_t copy = async_work_group_copy(shared, in + first, n, 0);
    wait_group_events(1, &copy);
    out[i] = shared[n - 1 - me];
}

// section: async/copy_out
KERNEL(async_copy_out) {
    PLACE;
    shared[n - 1 - me] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    // In two parts that share an event, the second as bytes.
    event_t copy = async_work_group_copy(out + first, shared, 1, 0);
    copy = async_work_group_copy((global uchar*)(out + first + 1), (local const uchar*)(shared + 1), 4 * (n - 1), copy);
    wait_group_events(1, &copy);
}

// section: async/strided_in
KERNEL(async_strided_in) {
    PLACE;
    event_t copy = async_work_group_strided_copy(shared, in + get_group_id(0), n, four, 0);
    wait_group_events(1, &copy);
    out[i] = shared[me];
}

// section: async/strided_out
KERNEL(async_strided_out) {
    PLACE;
    shared[me] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t copy = async_work_group_strided_copy(out + get_group_id(0), shared, n, four, 0);
    wait_group_events(1, &copy);
}

// section: async/vectors
KERNEL(async_vectors) {
    PLACE;
    local float4 vectors[256];
    event_t copy = async_work_group_copy(vectors, (global const float4*)in, n, 0);
    wait_group_events(1, &copy);
    out[i] = ((local uint*)vectors)[i];
}

// section: control/divergence
KERNEL(control_divergence) {
    PLACE;
    uint value = in[i];
    out[i] = value;
    if (value % 5 == 0) return;
    for (uint k = 0;; ++k) {
        if (k == in[i] % 13) break;
        if (k % four == 1) continue;
        switch (value % 3) {
            case 0: value += 7;
            case 1: value ^= k; break;
            default: value /= 2;
        }
    }
    out[i] = value;
}

// section: constant/table
constant uint primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
constant struct {
    char tag;
    uint2 pair;
} records[] = {{'a', (uint2)(1, 100)}, {'b', (uint2)(2, 200)}};
KERNEL(constant_table) {
    PLACE;
    out[i] = primes[in[i] % 8] + records[in[i] >> 31].tag + records[in[i] >> 31].pair.y + "text"[in[i] % four];
}

#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

// Each section has a kernel of its name that takes these.
#define BUFFERS global uint *in, global uint *out
#define ID get_global_id(0)

// section: generic_access
void add_through(uint* to, const uint* from) { *to += *from; }

kernel void generic_access(BUFFERS) {
    local uint in_local[64];
    uint in_private = 1;
    in_local[get_local_id(0)] = 2;
    out[ID] = 4;
    // Which memory the pointer is to is known only now.
    uint* chosen = in[ID] % 3 == 0   ? (uint*)&in_private
                   : in[ID] % 3 == 1 ? (uint*)&in_local[get_local_id(0)]
                                     : (uint*)&out[ID];
    add_through(chosen, &in[ID]);
    out[ID] = in_private + 3 * in_local[get_local_id(0)] + 5 * out[ID];
}

// section: generic_casts
kernel void generic_casts(BUFFERS) {
    local uint in_local[64];
    uint in_private = in[ID] + 1;
    in_local[get_local_id(0)] = in[ID] + 2;
    uint *to_g = &in[ID], *to_l = &in_local[get_local_id(0)], *to_p = &in_private;
    const bool found = to_global(to_g) != 0 && to_local(to_l) != 0 && to_private(to_p) != 0;
    out[ID] = found ? *to_global(to_g) + *to_local(to_l) + *to_private(to_p) : 0;
}

// section: generic_wrong_casts
kernel void generic_wrong_casts(BUFFERS) {
    local uint in_local[64];
    uint in_private = 0;
    uint* chosen = in[ID] % 3 == 0   ? (uint*)&in_private
                   : in[ID] % 3 == 1 ? (uint*)&in_local[get_local_id(0)]
                                     : (uint*)&out[ID];
    out[ID] = (to_private(chosen) != 0) + 2 * (to_local(chosen) != 0) + 4 * (to_global(chosen) != 0);
}

// section: generic_builtins
kernel void generic_builtins(BUFFERS) {
    uint pair[2] = {0, 0};
    uint* pointer = pair;
    vstore2((uint2)(in[ID], 7), 0, pointer);
    float whole;
    float* to_whole = &whole;
    modf((in[ID] & 255) + 0.5f, to_whole);
    const cl_mem_fence_flags fence = get_fence(pointer) & ~(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    out[ID] = vload2(0, pointer).x + vload2(0, pointer).y + (uint)whole + fence;
}

// section: globals_initialized
global uint primes[4] = {2, 3, 5, 7};
global uint never_set[4];
global uint* global third_prime = &primes[2];

kernel void globals_initialized(BUFFERS) { out[ID] = primes[in[ID] % 4] + 10 * *third_prime + never_set[in[ID] % 4]; }

// Without this the compiler would know that they are constants.
kernel void change_globals(global uint* in) {
    primes[in[0]] = never_set[in[1]] = in[2];
    third_prime = in;
}

// section: globals_persist
global uint kept[256];

kernel void keep(BUFFERS) { kept[ID] += in[ID]; }

kernel void globals_persist(BUFFERS) {
    static global uint launches[256];
    out[ID] = kept[ID] + ++launches[ID];
}

// section: atomic_flags
#define SET(flag) atomic_flag_test_and_set_explicit(flag, memory_order_relaxed, memory_scope_work_group)
#define CLEAR(flag) atomic_flag_clear_explicit(flag, memory_order_relaxed, memory_scope_work_group)

kernel void atomic_flags(BUFFERS) {
    local atomic_flag of_group[64];
    local atomic_flag* in_local = &of_group[get_local_id(0)];
    global atomic_flag* in_global = (global atomic_flag*)&in[ID];
    uint seen = 0;
    for (int i = 0; i < 2; ++i) {
        CLEAR(in_local);
        CLEAR(in_global);
        for (int j = 0; j < 2; ++j) seen = seen * 100 + SET(in_local) * 10 + SET(in_global);
    }
    out[ID] = seen;
}

// section: atomic_flags_seq_cst
kernel void atomic_flags_seq_cst(BUFFERS) {
    global atomic_flag* flag = (global atomic_flag*)&in[ID];
    uint seen = 0;
    for (int i = 0; i < 2; ++i) {
        atomic_flag_clear(flag);
        atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device);
        for (int j = 0; j < 2; ++j) seen = seen * 100 + atomic_flag_test_and_set(flag) * 11;
    }
    out[ID] = seen;
}

// section: broadcast_2d_3d
kernel void broadcast_2d(BUFFERS) {
    const size_t id = get_global_linear_id();
    out[id] = work_group_broadcast(in[id], 3, 1);
}

kernel void broadcast_3d(BUFFERS) {
    const size_t id = get_global_linear_id();
    out[id] = work_group_broadcast(in[id], 3, 0, 1);
}

// section: non_uniform
// In each direction: the size of this group, the size asked for, and the number of groups. Then a count of the group.
kernel void non_uniform(global uint4* out) {
    local atomic_uint members;
    if (get_local_linear_id() == 0) atomic_init(&members, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_fetch_add_explicit(&members, 1, memory_order_relaxed, memory_scope_work_group);
    barrier(CLK_LOCAL_MEM_FENCE);
    global uint* mine = (global uint*)&out[get_global_linear_id()];
    for (uint axis = 0; axis < 3; ++axis) {
        mine[axis] = get_local_size(axis) * 10000 + get_enqueued_local_size(axis) * 100 + get_num_groups(axis);
    }
    mine[3] = atomic_load_explicit(&members, memory_order_relaxed, memory_scope_work_group);
}

// section: subgroup_queries
kernel void subgroup_queries(global uint8* out) {
    out[ID] = (uint8)(get_sub_group_id(), get_sub_group_local_id(), get_sub_group_size(), get_max_sub_group_size(),
                      get_num_sub_groups(), get_enqueued_num_sub_groups(), 0, 0);
}

// section: subgroup_barrier
// Each lane passes its value to the next through local memory, and gets it back.
kernel void subgroup_barrier(BUFFERS) {
    local uint slots[128];
    local uint* ours = slots + get_sub_group_id() * get_max_sub_group_size();
    const uint lane = get_sub_group_local_id(), size = get_sub_group_size();
    ours[(lane + 1) % size] = in[ID];
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    ours[lane] += 1;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    out[ID] = ours[(lane + 1) % size];
}

// section: subgroup_then_group
kernel void subgroup_then_group(BUFFERS) {
    local uint sums[64];
    const uint sum = sub_group_reduce_add(in[ID]);
    if (get_sub_group_local_id() == 0) sums[get_sub_group_id()] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint total = 0;
    for (uint i = 0; i < get_num_sub_groups(); ++i) total += sums[i];
    out[ID] = total;
}

// section: shuffle_then_atomic
kernel void shuffle_then_atomic(global const ulong* amounts, global ulong* total) {
    ulong sum = 0;
    for (uint lane = 0; lane < get_sub_group_size(); ++lane) sum += sub_group_shuffle(amounts[ID], lane);
    if (get_sub_group_local_id() == 0) atom_add(total, sum);
}

// section: page_end
kernel void page_end(global const float* triples, global float4* out) { out[ID].xyz = vload3(ID, triples); }

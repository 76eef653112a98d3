#ifdef cl_khr_global_int32_base_atomics
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#endif
#ifdef cl_khr_global_int32_extended_atomics
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#endif
#ifdef cl_khr_local_int32_base_atomics
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
#endif
#ifdef cl_khr_local_int32_extended_atomics
#pragma OPENCL EXTENSION cl_khr_local_int32_extended_atomics : enable
#endif
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

// Every value lies at the start of a cell of eight bytes.
#define AS(type, cell) (*(global type*)(cell))

// section: apply
// Each work-item applies one operation to the cell that it is given, which others may be given too.
kernel void apply(int form, int in_local_memory, global uint2* cells, global const uint* targets,
                  global uint2* operands, global uint2* returned) {
    local uint2 local_cells[64];
    const uint id = get_global_id(0);
    if (in_local_memory) local_cells[get_local_id(0)] = cells[id];
    barrier(CLK_LOCAL_MEM_FENCE);

    global uint2* global_cell = cells + targets[id];
    local uint2* local_cell = local_cells + targets[id] % get_local_size(0);
    switch (form) {
        // section: apply_end
    }

    barrier(CLK_LOCAL_MEM_FENCE);
    if (in_local_memory) cells[id] = local_cells[get_local_id(0)];
}

// section: contend
// Each work-item changes one cell again and again. It adds up how much it believes that it changed it by, and counts
// the times that it found another's value there.
#define CONTEND(type, call, outcome)                       \
    type change = 0, mine = 0;                             \
    uint interruptions = 0;                                \
    for (uint round = 0; round < rounds; ++round) {        \
        const type v = (type)(seed + round * 7), c = mine; \
        const type old = call;                             \
        interruptions += old != mine;                      \
        mine = outcome;                                    \
        change += mine - old;                              \
    }                                                      \
    AS(type, changes + id) = change;                       \
    interruption_counts[id] = interruptions;

kernel void contend(int form, uint rounds, global uint2* global_cell, global const uint* seeds, global uint2* changes,
                    global uint* interruption_counts) {
    const uint id = get_global_id(0), seed = seeds[id];
    switch (form) {
        // section: contend_end
    }
}

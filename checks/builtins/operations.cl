#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

// An operation is a function with a case for each of its forms. Inlined into one kernel, they compile far more slowly.
#define OPERATION(name)                                                                                             \
    __attribute__((noinline)) void name(uint form, uint cell_size, global uchar* record, constant uchar* constants, \
                                        local uint16* scratch)

// A call's record has a cell for each argument, and then one for each result.
#define CELL(type, index) ((global type*)(record + (index) * cell_size))
#define CONSTANT_CELL(type, index) ((constant type*)(constants + (index) * cell_size))

// section: kernel
// Each work-item makes one call. A work-group is one work-item, which has `scratch` to itself.
kernel void evaluate(global const uint4* calls, global uchar* records, constant uchar* constant_records) {
    local uint16 scratch[5];
    const uint4 call = calls[get_global_id(0)];
#define CALL(name) name(call.y, call.z, records + call.w, constant_records + call.w, scratch)
    switch (call.x) {

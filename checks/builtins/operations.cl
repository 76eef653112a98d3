#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

// A call's record has a cell for each argument, and then one for each result.
#define CELL(type, index) ((global type*)(record + (index) * call.z))
#define CONSTANT_CELL(type, index) ((constant type*)(constant_records + call.y + (index) * call.z))

// Each work-item makes one call: x says which, y where its record is, and z how large its cells are.
// A work-group is one work-item, which has `scratch` to itself.
kernel void evaluate(global const uint4* calls, global uchar* records, constant uchar* constant_records) {
    local uint16 scratch[5];
    const uint4 call = calls[get_global_id(0)];
    global uchar* record = records + call.y;
    switch (call.x) {

//# tail
    }
}

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#define JOIN(a, b) a##b
#define NUMBERED(name, number) JOIN(name, number)

// A buffer has a row for each type, with a cell of eight bytes for each work-item.
#define CELL(type, buffer, row) (*(global type*)(buffer + (row) * get_global_size(0) + get_global_id(0)))

// A work-item says where it stands: in which team, in which lane of how many, and of how many at most.
#define COLLECTIVE                                                                                                \
    kernel void NUMBERED(collective_, SLOT)(global uint2 * xs, global uint2 * ys, uint n, global uint2 * results, \
                                            global uint4 * places)
#define IN_WORK_GROUP places[get_global_id(0)] = (uint4)(0, get_local_id(0), get_local_size(0), get_local_size(0));
#define IN_SUB_GROUP                                                         \
    const uint lane = get_sub_group_local_id(), size = get_sub_group_size(); \
    places[get_global_id(0)] = (uint4)(get_sub_group_id(), lane, size, get_max_sub_group_size());

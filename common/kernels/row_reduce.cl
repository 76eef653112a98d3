// Reductions along dimension 0 of a work-group, whose length is a power of two. Every work-item must make the call, and
// gets the result of its row. `scratch` has a float for each work-item of the group, and serves only one call.
#define DEFINE_ROW_REDUCTION(name, combine)                                      \
    float name(float value, local float* scratch) {                              \
        local float* row = scratch + get_local_id(1) * get_local_size(0);        \
        const uint lane = get_local_id(0);                                       \
        row[lane] = value;                                                       \
        for (uint reach = get_local_size(0) / 2; reach > 0; reach /= 2) {        \
            barrier(CLK_LOCAL_MEM_FENCE);                                        \
            if (lane < reach) row[lane] = combine(row[lane], row[lane + reach]); \
        }                                                                        \
        barrier(CLK_LOCAL_MEM_FENCE);                                            \
        return row[0];                                                           \
    }

#define ROW_ADD(a, b) ((a) + (b))
DEFINE_ROW_REDUCTION(row_sum, ROW_ADD)
DEFINE_ROW_REDUCTION(row_max, fmax)

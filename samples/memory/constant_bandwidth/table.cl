// Each work-item adds up READS entries in a row. Neighbours start `spacing` entries apart.
#define DEFINE_SUM(space)                                                               \
    kernel void sum_##space(space const uint* table, global uint* sums, uint spacing) { \
        const uint start = get_global_id(0) * spacing;                                  \
        uint sum = 0;                                                                   \
        for (uint k = 0; k < READS; ++k) sum += table[(start + k) % ENTRIES];           \
        sums[get_global_id(0)] = sum;                                                   \
    }

DEFINE_SUM(constant)
DEFINE_SUM(global)

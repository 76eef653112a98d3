// As teams, with more bytes on their way at once: several loads before the first is used, of 16 bytes each where the
// rows start at multiples of that.
#if ALIGNED
typedef float4 Piece;
#define AT_ONCE 4
#else
typedef float Piece;
#define AT_ONCE 8
#endif

kernel
    __attribute__((reqd_work_group_size(GROUP, 1, 1))) void matvec(global const float* restrict a,
                                                                   global const float* restrict x,
                                                                   global float* restrict y, uint rows, uint columns) {
    local float sums[GROUP];
    const uint row = get_global_id(0) / TEAM, member = get_local_id(0) % TEAM;
    global const float* line = a + min(row, rows - 1) * columns;
    const uint pieces = columns / (sizeof(Piece) / sizeof(float));
    global const Piece *from_a = (global const Piece*)line, *from_x = (global const Piece*)x;

    float sum = 0;
    uint i = member;
    for (; i + (AT_ONCE - 1) * TEAM < pieces; i += AT_ONCE * TEAM) {
        UNROLL
        for (uint j = 0; j < AT_ONCE; ++j) sum += dot(from_a[i + j * TEAM], from_x[i + j * TEAM]);
    }
    for (; i < pieces; i += TEAM) sum += dot(from_a[i], from_x[i]);
    sum = team_sum(sum, sums);
    if (member == 0 && row < rows) y[row] = sum;
}

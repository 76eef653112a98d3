// As teams, with more bytes on their way at once: several loads before the first is used, of 16 bytes each where the
// rows start at multiples of that.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void matvec(global const float* restrict a, global const float* restrict x, global float* restrict y, uint rows, uint columns) {
    local float sums[GROUP];
    const uint row = get_global_id(0) / TEAM, member = get_local_id(0) % TEAM;
    global const float* line = a + min(row, rows - 1) * columns;

    float sum = 0;
#if ALIGNED
#pragma unroll 4
    for (uint i = member; i < columns / 4; i += TEAM) sum += dot(((global const float4*)line)[i], ((global const float4*)x)[i]);
#else
#pragma unroll 8
    for (uint i = member; i < columns; i += TEAM) sum += line[i] * x[i];
#endif
    sum = team_sum(sum, sums);
    if (member == 0 && row < rows) y[row] = sum;
}

// A team of work-items for each row. Neighbours read neighbouring addresses, and add up their sums at the end.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void matvec(global const float* a, global const float* x,
                                                                      global float* y, uint rows, uint columns) {
    local float sums[GROUP];
    const uint row = get_global_id(0) / TEAM, member = get_local_id(0) % TEAM;
    global const float* line = a + min(row, rows - 1) * columns;

    float sum = 0;
    for (uint i = member; i < columns; i += TEAM) sum += line[i] * x[i];
    sum = team_sum(sum, sums);
    if (member == 0 && row < rows) y[row] = sum;
}

// Coordinates are whole numbers, so atomic sums are exact, and the same in whatever order they are added.

// Labels each point with its nearest centre. `totals` gets for each cluster the sum of x, the sum of y and the count.
kernel void assign(global const int2* points, uint count, constant int2* centres, uint k, global uint* labels,
                   global uint* totals) {
    // The group adds up in local memory first, so that few atomics reach global memory.
    local uint group_totals[3 * MOST_CLUSTERS];
    for (uint i = get_local_id(0); i < 3 * k; i += get_local_size(0)) group_totals[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (get_global_id(0) < count) {
        const int2 point = points[get_global_id(0)];
        uint label = 0;
        int least = INT_MAX;
        for (uint i = 0; i < k; ++i) {
            const int2 squares = (point - centres[i]) * (point - centres[i]);
            if (squares.x + squares.y < least) label = i;
            least = min(least, squares.x + squares.y);
        }
        labels[get_global_id(0)] = label;
        atomic_add(&group_totals[3 * label], point.x);
        atomic_add(&group_totals[3 * label + 1], point.y);
        atomic_inc(&group_totals[3 * label + 2]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_local_id(0); i < 3 * k; i += get_local_size(0)) atomic_add(&totals[i], group_totals[i]);
}

// Moves each centre to the mean of its points, and clears the totals for the next round.
kernel void move_centres(global int2* centres, global uint* totals) {
    global uint* mine = totals + 3 * get_global_id(0);
    if (mine[2] > 0) centres[get_global_id(0)] = convert_int2(((uint2)(mine[0], mine[1]) + mine[2] / 2) / mine[2]);
    mine[0] = mine[1] = mine[2] = 0;
}

// From -1 to 1: how much nearer a point is, on average, to the others of its cluster than to the next best cluster.
// It takes all pairs, so it is computed among the first points only.
kernel void silhouette(global const int2* points, global const uint* labels, uint k, global float* scores) {
    const uint i = get_global_id(0), own = labels[i];
    float sums[MOST_CLUSTERS] = {0}, counts[MOST_CLUSTERS] = {0};
    for (uint j = 0; j < get_global_size(0); ++j) {
        const int2 squares = (points[i] - points[j]) * (points[i] - points[j]);
        sums[labels[j]] += sqrt((float)(squares.x + squares.y));
        counts[labels[j]] += j != i;
    }
    float next_best = MAXFLOAT;
    for (uint other = 0; other < k; ++other) {
        if (other != own && counts[other] > 0) next_best = min(next_best, sums[other] / counts[other]);
    }
    const bool is_defined = counts[own] > 0 && next_best > 0 && next_best < MAXFLOAT;
    scores[i] = is_defined ? (next_best - sums[own] / counts[own]) / max(next_best, sums[own] / counts[own]) : 0;
}

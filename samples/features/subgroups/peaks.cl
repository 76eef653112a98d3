#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

// Nothing here assumes how large a sub-group is, or which work-items are in it. The compiler chooses, for each kernel.
kernel void peaks(global const int* matrix, global uint* columns, global uint* shape, uint width, uint height) {
    const uint lane = get_sub_group_local_id(), lanes = get_sub_group_size(), teams = get_num_sub_groups();
    if (get_global_id(0) == 0) shape[0] = lanes, shape[1] = teams;

    for (uint first = get_group_id(0) * teams; first < height; first += get_num_groups(0) * teams) {
        const uint row = first + get_sub_group_id();
        int best = INT_MIN;
        uint best_column = UINT_MAX;
        for (uint column = lane; row < height && column < width; column += lanes) {
            const int value = matrix[row * width + column];
            if (value > best) best = value, best_column = column;
        }
        // Every lane gets the result of a reduction. Of the lanes that hold the peak, the leftmost column wins.
        const int peak = sub_group_reduce_max(best);
        const uint column = sub_group_reduce_min(best == peak ? best_column : UINT_MAX);
        if (lane == 0 && row < height) columns[row] = column;
    }
}

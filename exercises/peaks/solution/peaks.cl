// A peak is higher than each neighbour that it has. There is one work-item for each of the n values.
kernel void find_peaks(global const int* heights, global uchar* is_peak, uint n) {
    const uint i = get_global_id(0);
    // || stops at its first true side, so nothing outside the array is read.
    const bool is_above_left = i == 0 || heights[i] > heights[i - 1];
    const bool is_above_right = i == n - 1 || heights[i] > heights[i + 1];
    is_peak[i] = is_above_left && is_above_right;
}

// A peak is higher than each neighbour that it has. There is one work-item for each of the n values.
kernel void find_peaks(global const int* heights, global uchar* is_peak, uint n) {
    // TODO: write 1 for a peak and 0 for anything else. The first and the last value have one neighbour.
}

// Each work-group writes one sum. `partial` has one element for each of its work-items, which are a power of two.
// The last group may have more work-items than numbers.
kernel void sum_groups(global const int* numbers, global int* sums, local int* partial, uint n) {
    // TODO: copy the group's numbers to `partial`, add them up in pairs, and write the total to `sums`.
}

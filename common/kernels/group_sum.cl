// The sum of `value` over the GROUP work-items of a work-group, as a tree. GROUP is a power of two, SUM_TYPE the type,
// and `space` has room for one value from each. Every work-item must call it, and only the first gets the sum.
SUM_TYPE group_sum(SUM_TYPE value, local SUM_TYPE* space) {
    const uint item = get_local_id(0);
    space[item] = value;
    // The upper half is folded onto the lower, so that the work-items which are still busy stay side by side.
#pragma unroll
    for (uint width = GROUP / 2; width > 0; width /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < width) space[item] += space[item + width];
    }
    return space[item];
}

// An exclusive scan over the GROUP work-items of a work-group, with two barriers. GROUP is a power of two.

#define SCAN_ROW (GROUP < 16 ? GROUP : 16)
#define SCAN_ROWS (GROUP / SCAN_ROW)

typedef struct {
    uint row_sums[SCAN_ROWS];
    uint values[SCAN_ROWS][SCAN_ROW + 1];  // the spare column spreads the rows over the memory banks
} ScanSpace;

// The sum of `value` over the work-items before this one, and in `total` over all. Every work-item must call it.
uint group_scan(uint value, local ScanSpace* space, uint* total) {
    const uint item = get_local_id(0), row = item / SCAN_ROW, column = item % SCAN_ROW;
    space->values[row][column] = value;
    barrier(CLK_LOCAL_MEM_FENCE);

    // A few work-items scan a row each, which is less work than a tree and needs no barrier between its steps.
    if (item < SCAN_ROWS) {
        uint sum = 0;
#pragma unroll
        for (uint i = 0; i < SCAN_ROW; ++i) {
            const uint next = space->values[item][i];
            space->values[item][i] = sum;
            sum += next;
        }
        space->row_sums[item] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    uint before = space->values[row][column], all = 0;
#pragma unroll
    for (uint i = 0; i < SCAN_ROWS; ++i) {
        const uint row_sum = space->row_sums[i];
        if (i < row) before += row_sum;
        all += row_sum;
    }
    *total = all;
    return before;
}

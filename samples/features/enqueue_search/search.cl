#define WAYS 64
#define ABSENT -1
#define QUEUE_FULL -2

void launch_round(global const uint* sorted, uint first, uint length, uint key, global int* position);

// Each work-item takes one piece of the range. At most one piece can hold the key.
void search_piece(global const uint* sorted, uint first, uint length, uint key, global int* position) {
    const uint step = (length + WAYS - 1) / WAYS, skipped = get_global_id(0) * step;
    if (skipped >= length) return;
    const uint start = first + skipped, count = min(step, length - skipped);
    if (key < sorted[start] || key > sorted[start + count - 1]) return;
    if (count == 1) {
        *position = start;
    } else {
        launch_round(sorted, start, count, key, position);
    }
}

// The block, ^{...}, is the child kernel. It takes a copy of each variable that it names.
void launch_round(global const uint* sorted, uint first, uint length, uint key, global int* position) {
    const int status = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(WAYS), ^{
      search_piece(sorted, first, length, key, position);
    });
    if (status != CLK_SUCCESS) *position = QUEUE_FULL;
}

kernel void search(global const uint* sorted, uint n, global const uint* keys, global int* positions) {
    const size_t i = get_global_id(0);
    positions[i] = ABSENT;
    launch_round(sorted, 0, n, keys[i], &positions[i]);
}

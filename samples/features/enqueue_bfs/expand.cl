#define UNSEEN UINT_MAX
#define MANY_EDGES 64

// Whoever reaches a vertex first sets its distance, and puts it in the next frontier.
void visit(uint vertex, uint distance, global uint* distances, write_only pipe uint next, global uint* next_size) {
    if (atomic_cmpxchg(&distances[vertex], UNSEEN, distance) == UNSEEN && write_pipe(next, &vertex) == 0) {
        atomic_inc(next_size);
    }
}

// One work-item for each vertex of the frontier. Its edges are targets[starts[vertex]] up to targets[starts[vertex +
// 1]].
kernel void expand(global const uint* starts, global const uint* targets, read_only pipe uint frontier,
                   write_only pipe uint next, global uint* next_size, global uint* distances, uint distance) {
    uint vertex;
    if (read_pipe(frontier, &vertex) != 0) return;
    const uint first = starts[vertex], count = starts[vertex + 1] - first;

    // A long loop in one work-item would hold up all the others, so a hub gets a kernel of its own, if there is room.
    if (count >= MANY_EDGES) {
        const int status = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(count), ^{
          visit(targets[first + get_global_id(0)], distance, distances, next, next_size);
        });
        if (status == CLK_SUCCESS) return;
    }
    for (uint k = 0; k < count; ++k) visit(targets[first + k], distance, distances, next, next_size);
}

kernel void start(write_only pipe uint next, global uint* next_size, global uint* distances) {
    visit(0, 0, distances, next, next_size);
}

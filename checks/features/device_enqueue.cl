// Each kernel runs as one work-item, and leaves 3 * in[i] + 1 in out[i] by way of children. `status` gets the first
// thing that went wrong, or 0.
#define PARENT(name) \
    kernel void name(global const uint* in, global uint* out, uint count, queue_t queue, global int* status)
#define ID get_global_id(0)

// section: block
PARENT(block) {
    const uint factor = 3;
    *status = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(count), ^{
      out[ID] = factor * in[ID] + 1;
    });
}

// section: wait_for_parent
PARENT(wait_for_parent) {
    *status = enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(count), ^{
      out[ID] += 1;
    });
    for (uint i = 0; i < count; ++i) out[i] = 3 * in[i];
}

// section: local_memory
PARENT(local_memory) {
    *status = enqueue_kernel(
        queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(count, 4),
        ^(local void* memory) {
          local uint* slots = memory;
          slots[3 - get_local_id(0)] = in[ID ^ 3];
          barrier(CLK_LOCAL_MEM_FENCE);
          out[ID] = 3 * slots[get_local_id(0)] + 1;
        },
        4U * 4);
}

// section: ranges
PARENT(ranges) {
    const size_t offset[2] = {5, 2}, plane[2] = {8, count / 16}, group[2] = {2, 1}, box[3] = {4, 2, count / 16};
    *status = enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_2D(offset, plane, group), ^{
      const size_t i = (get_global_id(1) - 2) * 8 + get_global_id(0) - 5;
      out[i] = 3 * in[i] + get_local_size(0) - 1;
    });
    *status |= enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_3D(box), ^{
      const size_t i = count / 2 + get_global_linear_id();
      out[i] = 3 * in[i] + get_work_dim() - 2;
    });
}

// section: events
// The second child is enqueued behind a marker for the first, which waits for a user event.
PARENT(events) {
    clk_event_t gate = create_user_event(), tripled, marker;
    int result = is_valid_event(gate) ? 0 : -1;
    result |= enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(count), 1, &gate, &tripled, ^{
      out[ID] = 3 * in[ID];
    });
    retain_event(tripled);
    release_event(tripled);
    result |= enqueue_marker(queue, 1, &tripled, &marker);
    result |= enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(count), 1, &marker, NULL, ^{
      out[ID] += 1;
    });
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
    release_event(tripled);
    release_event(marker);
    *status = result;
}

// section: nested
PARENT(nested) {
    *status = enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
      for (uint i = 0; i < count; ++i) out[i] = 3 * in[i];
      *status |= enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(count), ^{
        out[ID] += 1;
      });
    });
}

// section: queries
PARENT(queries) {
    void (^child)(void) = ^{
      out[ID] = 3 * in[ID] + 1;
    };
    const uint largest = get_kernel_work_group_size(child),
               multiple = get_kernel_preferred_work_group_size_multiple(child);
    uint group = 1;
    while (2 * group <= min(largest, count)) group *= 2;
    *status = largest == 0 || multiple == 0
                  ? -1
                  : enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(count, group), child);
}

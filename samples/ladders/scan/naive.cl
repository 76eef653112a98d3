// Hillis and Steele's scan: every element adds the one 1 to its left, then 2, then 4, and so on. Work-groups cannot
// wait for each other, so each of the log n steps is a launch, and a pass over all of the data.

// Moving everything one place to the right makes the scan exclusive.
kernel void shift_right(global const uint* in, global uint* out, uint n) {
    const uint i = get_global_id(0);
    if (i < n) out[i] = i > 0 ? in[i - 1] : 0;
}

kernel void add_from_left(global const uint* in, global uint* out, uint n, uint distance) {
    const uint i = get_global_id(0);
    if (i < n) out[i] = in[i] + (i >= distance ? in[i - distance] : 0);
}

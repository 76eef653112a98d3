// For the checks that need some kernel to run.

kernel void add_to(global const uint* in, global uint* out, uint amount) {
    out[get_global_id(0)] = in[get_global_id(0)] + amount;
}

// Each step needs the one before, so it cannot be hurried.
kernel void spin(global uint* state, uint steps) {
    uint x = state[get_global_id(0)];
    for (uint i = 0; i < steps; ++i) x = (x ^ (x >> 7)) * 1664525u + 1013904223u;
    state[get_global_id(0)] = x;
}

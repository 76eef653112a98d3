// Shared by the checks that need some kernel to touch a buffer.
kernel void add_to(global const uint* in, global uint* out, uint amount) {
    out[get_global_id(0)] = in[get_global_id(0)] + amount;
}

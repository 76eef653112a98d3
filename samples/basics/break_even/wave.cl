kernel void wave(global const float* in, global float* out) {
    const float x = in[get_global_id(0)];
    out[get_global_id(0)] = sin(x) * exp(-x);
}

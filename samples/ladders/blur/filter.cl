// What the rungs share. The weights are part of the program, so the compiler can unroll the taps and fold them in.

#define TAPS (2 * RADIUS + 1)
constant float weights[TAPS] = {WEIGHTS};

// The third dimension of a launch chooses the plane: red, green, blue or alpha.
size_t plane_start(int width, int height) { return get_global_id(2) * width * height; }

// Beyond an edge, the edge's own pixel.
float pixel(global const float* plane, int x, int y, int width, int height) {
    return plane[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
}

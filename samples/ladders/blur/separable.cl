// The square's weights are a row's times a column's, so a blur across and then a blur down give the same picture with
// 2 * TAPS reads. The price is a second launch, and a picture in between.

void blur_along(global const float* in, global float* out, int width, int height, int step_x, int step_y) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    in += plane_start(width, height), out += plane_start(width, height);

    float sum = 0;
#pragma unroll
    for (int i = -RADIUS; i <= RADIUS; ++i) {
        sum += weights[RADIUS + i] * pixel(in, x + i * step_x, y + i * step_y, width, height);
    }
    out[y * width + x] = sum;
}

kernel void blur_across(global const float* in, global float* out, int width, int height) {
    blur_along(in, out, width, height, 1, 0);
}

kernel void blur_down(global const float* in, global float* out, int width, int height) {
    blur_along(in, out, width, height, 0, 1);
}

// Each work-item weighs the whole square around its pixel: TAPS * TAPS reads for one result.
kernel void blur(global const float* in, global float* out, int width, int height) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    in += plane_start(width, height), out += plane_start(width, height);

    float sum = 0;
    for (int down = 0; down < TAPS; ++down) {
        for (int across = 0; across < TAPS; ++across) {
            sum += weights[down] * weights[across] * pixel(in, x + across - RADIUS, y + down - RADIUS, width, height);
        }
    }
    out[y * width + x] = sum;
}

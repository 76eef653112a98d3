// One explicit step of the heat equation. Beyond the plate's edge it is always 0 degrees.
kernel void conduct(global const float* power, global const float* before, global float* after) {
    const int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0), height = get_global_size(1);
    const int i = y * width + x;
    const float around = (x > 0 ? before[i - 1] : 0) + (x + 1 < width ? before[i + 1] : 0) +
                         (y > 0 ? before[i - width] : 0) + (y + 1 < height ? before[i + width] : 0);
    // With a factor above 1/4, errors would grow from step to step.
    after[i] = before[i] + 0.2f * (around - 4 * before[i]) + power[i];
}

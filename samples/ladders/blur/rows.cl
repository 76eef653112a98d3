// The form for CPUs. One work-item takes a few long rows, as the prefetcher likes them, 16 pixels at a time. It blurs
// down into a line that stays in the nearest cache, and from there across into the result.

typedef float16 __attribute__((aligned(4))) Unaligned16;

kernel void blur(global const float* in, global float* out, int width, int height) {
    const int left = get_global_id(0) * STRIP, right = min(width, left + STRIP);
    const int top = get_global_id(1) * BAND, bottom = min(height, top + BAND);
    const int first = max(0, left - RADIUS), end = min(width, right + RADIUS);
    in += plane_start(width, height), out += plane_start(width, height);

    float line[STRIP + 2 * RADIUS];
    const int origin = left - RADIUS;  // the column of line[0]
    for (int y = top; y < bottom; ++y) {
        int x = first;
        for (; x + 16 <= end; x += 16) {
            float16 sum = 0;
#pragma unroll
            for (int tap = 0; tap < TAPS; ++tap) {
                global const float* row = in + clamp(y + tap - RADIUS, 0, height - 1) * width;
                sum += weights[tap] * *(global const Unaligned16*)(row + x);
            }
            *(Unaligned16*)(line + (x - origin)) = sum;
        }
        for (; x < end; ++x) {
            float sum = 0;
#pragma unroll
            for (int tap = 0; tap < TAPS; ++tap) sum += weights[tap] * pixel(in, x, y + tap - RADIUS, width, height);
            line[x - origin] = sum;
        }
        for (x = origin; x < first; ++x) line[x - origin] = line[first - origin];
        for (x = end; x < right + RADIUS; ++x) line[x - origin] = line[end - 1 - origin];

        for (x = left; x + 16 <= right; x += 16) {
            float16 sum = 0;
#pragma unroll
            for (int tap = 0; tap < TAPS; ++tap) sum += weights[tap] * *(Unaligned16*)(line + (x - left + tap));
            *(global Unaligned16*)(out + y * width + x) = sum;
        }
        for (; x < right; ++x) {
            float sum = 0;
#pragma unroll
            for (int tap = 0; tap < TAPS; ++tap) sum += weights[tap] * line[x - left + tap];
            out[y * width + x] = sum;
        }
    }
}

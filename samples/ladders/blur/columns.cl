// The form for GPUs. A work-item walks down four columns. It blurs each row sideways as it comes, and adds that to all
// of the results that the row touches, which wait in registers. It needs no local memory and no barrier.

#define REACH ((RADIUS + 3) / 4)  // in vectors

// Pixels x to x + 3 of a row, whose ends are repeated outwards.
float4 four_pixels(global const float* row, int x, int width, bool is_aligned) {
    if (is_aligned) {
        const float4 pixels = *(global const float4*)(row + clamp(x, 0, width - 4));
        return x < 0 ? pixels.xxxx : x >= width ? pixels.wwww : pixels;
    }
    return (float4)(row[clamp(x, 0, width - 1)], row[clamp(x + 1, 0, width - 1)], row[clamp(x + 2, 0, width - 1)],
                    row[clamp(x + 3, 0, width - 1)]);
}

float4 blur_sideways(global const float* row, int x, int width, bool is_aligned) {
    float pixels[8 * REACH + 4];
#pragma unroll
    for (int v = 0; v <= 2 * REACH; ++v) {
        const float4 four = four_pixels(row, x + 4 * (v - REACH), width, is_aligned);
        pixels[4 * v] = four.x, pixels[4 * v + 1] = four.y, pixels[4 * v + 2] = four.z, pixels[4 * v + 3] = four.w;
    }
    float4 sum = 0;
#pragma unroll
    for (int tap = 0; tap < TAPS; ++tap) {
        const int i = 4 * REACH - RADIUS + tap;
        sum += weights[tap] * (float4)(pixels[i], pixels[i + 1], pixels[i + 2], pixels[i + 3]);
    }
    return sum;
}

void blur_columns(global const float* restrict in, global float* restrict out, int width, int height, bool is_aligned) {
    const int x = get_global_id(0) * 4, top = get_global_id(1) * ROWS;
    if (x >= width) return;
    in += plane_start(width, height), out += plane_start(width, height);

    float4 waiting[TAPS];
#pragma unroll
    for (int tap = 0; tap < TAPS; ++tap) waiting[tap] = 0;

#pragma unroll UNROLL
    for (int step = 0; step < ROWS + 2 * RADIUS; ++step) {
        const int y = top + step - 2 * RADIUS;  // the row of results that this step completes
        const float4 row = blur_sideways(in + clamp(y + RADIUS, 0, height - 1) * width, x, width, is_aligned);
#pragma unroll
        for (int tap = 0; tap < TAPS - 1; ++tap) waiting[tap] = waiting[tap + 1] + weights[tap] * row;
        waiting[TAPS - 1] = weights[TAPS - 1] * row;
        if (step < 2 * RADIUS || y >= height) continue;

        global float* result = out + y * width + x;
        if (is_aligned) {
            *(global float4*)result = waiting[0];
        } else {
            result[0] = waiting[0].x;
            if (x + 1 < width) result[1] = waiting[0].y;
            if (x + 2 < width) result[2] = waiting[0].z;
            if (x + 3 < width) result[3] = waiting[0].w;
        }
    }
}

// Rows start on a vector's boundary only if the width is a multiple of four.
kernel void blur_aligned(global const float* restrict in, global float* restrict out, int width, int height) {
    blur_columns(in, out, width, height, true);
}

kernel void blur(global const float* restrict in, global float* restrict out, int width, int height) {
    blur_columns(in, out, width, height, false);
}

// Deriche (1993) fitted the bell curve with two damped waves: at distance n it is the real part of the sum of
// weight * pole^n. Such a sum can be carried from one pixel to the next. A float4 holds two complex numbers.
typedef struct {
    float4 weight, pole;
    float4 endless;  // 1 / (1 - pole): the sum over a line that never ends
} Filter;

#ifdef PROGRAM_SCOPE
// It keeps its value from one kernel to the next, for as long as the program lives. The host never sees it.
global Filter kept;
#define FILTER kept
#else
#define FILTER (*in_buffer)
#endif

float4 times(float4 a, float4 b) { return a.xxzz * b + a.yyww * b.yxwz * (float4)(-1, 1, -1, 1); }
float real_sum(float4 a) { return a.x + a.z; }

kernel void prepare(global Filter* in_buffer, float sigma) {
    const float2 decay = (float2)(1.783f, 1.723f) / sigma, turn = (float2)(0.6318f, 1.997f) * M_1_PI_F / sigma;
    const float4 weight = (float4)(1.68f, -3.735f, -0.6803f, 0.2598f);
    const float4 pole = exp(-decay).xxyy * (float4)(cospi(turn), sinpi(turn)).xzyw, gap = (float4)(1, 0, 1, 0) - pole;
    const float4 endless = gap * (float4)(1, -1, 1, -1) / (gap.xxzz * gap.xxzz + gap.yyww * gap.yyww);
    FILTER.weight = weight / (2 * real_sum(times(weight, endless)) - real_sum(weight));
    FILTER.pole = pole;
    FILTER.endless = endless;
}

// One work-item for each column, so that neighbours read neighbouring addresses. It goes down, and then up.
kernel void blur_columns(global const float* in, global float* out, global const Filter* in_buffer, int height) {
    const int x = get_global_id(0), width = get_global_size(0), bottom = (height - 1) * width + x;
    const Filter filter = FILTER;

    float4 sum = in[x] * filter.endless;
    for (int i = x; i <= bottom; i += width) {
        sum = times(sum, filter.pole) + (float4)(in[i], 0, in[i], 0);
        out[i] = real_sum(times(filter.weight, sum));
    }
    sum = in[bottom] * filter.endless;
    for (int i = bottom; i >= 0; i -= width) {
        sum = times(sum, filter.pole);
        out[i] += real_sum(times(filter.weight, sum));
        sum += (float4)(in[i], 0, in[i], 0);
    }
}

// exp(x) / sum(exp(x)), with one work-group for each row. exp overflows a float at 89, so the row's peak is subtracted
// first, which cancels out.

#define FOR_OWN_COLUMNS(i) for (uint i = get_local_id(0); i < width; i += get_local_size(0))

kernel void three_pass(global const float* scores, global float* out, uint width, local float* peaks,
                       local float* sums) {
    global const float* row = scores + get_group_id(0) * width;
    float peak = -FLT_MAX, sum = 0;
    FOR_OWN_COLUMNS(i) peak = fmax(peak, row[i]);
    peak = row_max(peak, peaks);
    FOR_OWN_COLUMNS(i) sum += exp(row[i] - peak);
    sum = row_sum(sum, sums);
    FOR_OWN_COLUMNS(i) out[get_group_id(0) * width + i] = exp(row[i] - peak) / sum;
}

// The peak and the sum in one pass: when the peak rises, the sum so far is scaled down to match.
kernel void online(global const float* scores, global float* out, uint width, local float* peaks, local float* sums) {
    global const float* row = scores + get_group_id(0) * width;
    float own_peak = -FLT_MAX, sum = 0;
    FOR_OWN_COLUMNS(i) {
        const float smaller = exp(-fabs(row[i] - own_peak));
        sum = row[i] > own_peak ? sum * smaller + 1 : sum + smaller;
        own_peak = fmax(own_peak, row[i]);
    }
    const float peak = row_max(own_peak, peaks);
    sum = row_sum(sum * exp(own_peak - peak), sums);
    FOR_OWN_COLUMNS(i) out[get_group_id(0) * width + i] = exp(row[i] - peak) / sum;
}

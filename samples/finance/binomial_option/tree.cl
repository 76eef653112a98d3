// Four European calls, one in each lane.
typedef struct {
    float4 spot, strike, years;
} Options;

// A work-group starts from the payoffs at the tree's leaves, and works back to its root, one level at a time.
kernel void price(global const Options* all_options, global float4* prices, float rate, float volatility, uint steps,
                  local float4* levels) {
    const Options options = all_options[get_group_id(0)];
    const uint item = get_local_id(0), items = get_local_size(0);

    // In each step the share's price is multiplied or divided by exp(jump). expm1 keeps these small differences exact.
    const float4 tick = options.years / steps, jump = volatility * sqrt(tick), discount = exp(-rate * tick);
    const float4 up = discount * (expm1(rate * tick) - expm1(-jump)) / (expm1(jump) - expm1(-jump));
    const float4 down = discount - up;

    for (uint node = item; node <= steps; node += items) {
        levels[node] = fdim(options.spot * exp(jump * (2.0f * node - steps)), options.strike);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // Two rows take turns. With one, a second barrier would have to keep each write from a neighbour's read.
    for (uint done = 0; done < steps; ++done) {
        local const float4* later = levels + done % 2 * (steps + 1);
        local float4* earlier = levels + (1 - done % 2) * (steps + 1);
        for (uint node = item; node < steps - done; node += items)
            earlier[node] = down * later[node] + up * later[node + 1];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (item == 0) prices[get_group_id(0)] = levels[steps % 2 * (steps + 1)];
}

// A call on the mean of a share's price at DATES dates in one year. A work-group prices one option, on both the
// arithmetic and the geometric mean. Its random numbers depend on the option and the path, and not on the device.
kernel void price(global const REAL* strikes, global REAL2* prices, uint first_option, REAL spot, REAL rate,
                  REAL volatility, uint paths, uint seed, local REAL2* sums) {
    const uint option = get_group_id(0), item = get_local_id(0), items = get_local_size(0);
    const REAL drift = (rate - volatility * volatility / 2) / DATES, jolt = volatility * rsqrt((REAL)DATES);

    REAL2 payoffs = 0;
    for (uint path = item; path < paths; path += items) {
        // Four dates at a time. `growth` is the logarithm of the price over the spot.
        REAL4 growth = 0, growths = 0, factors = 0;
        for (uint draw = 0; draw < DATES / 4; ++draw) {
            const REAL4 move = drift + jolt * normal4(random_bits(seed, first_option + option, path, draw));
            growth = growth.w +
                     (REAL4)(move.x, move.x + move.y, move.x + move.y + move.z, move.x + move.y + move.z + move.w);
            growths += growth;
            factors += exp(growth);
        }
        const REAL2 means = spot * (REAL2)(dot(factors, (REAL4)1) / DATES, exp(dot(growths, (REAL4)1) / DATES));
        payoffs += fdim(means, (REAL2)strikes[option]);
    }

    sums[item] = payoffs;
    for (uint stride = items / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < stride) sums[item] += sums[item + stride];
    }
    if (item == 0) prices[option] = sums[0] * exp(-rate) / paths;
}

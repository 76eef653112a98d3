// LANES is REAL or a vector of four. The built-in functions take either, so one source serves both.

// The chance that a normal variable is below x. Unlike 1 + erf, erfc keeps its digits in the tail.
LANES normal_cdf(LANES x) { return erfc(-x * sqrt((REAL)0.5f)) / 2; }

kernel void price(global const LANES* spots, global const LANES* strikes, global const LANES* years, REAL rate,
                  REAL volatility, global LANES* calls, global LANES* puts) {
    const size_t i = get_global_id(0);
    const LANES spot = spots[i], strike_today = strikes[i] * exp(-rate * years[i]);
    const LANES spread = volatility * sqrt(years[i]);
    const LANES d1 = log(spot / strike_today) / spread + spread / 2, d2 = d1 - spread;
    calls[i] = spot * normal_cdf(d1) - strike_today * normal_cdf(d2);
    puts[i] = strike_today * normal_cdf(-d2) - spot * normal_cdf(-d1);
}

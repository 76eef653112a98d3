#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

constexpr double rate = 0.05, volatility = 0.2;

double call_price(double spot, double strike, double years) {
    const auto normal_cdf = [](double x) { return (1 + std::erf(x / std::sqrt(2.0))) / 2; };
    const double spread = volatility * std::sqrt(years);
    const double d1 = (std::log(spot / strike) + (rate + volatility * volatility / 2) * years) / spread;
    return spot * normal_cdf(d1) - strike * std::exp(-rate * years) * normal_cdf(d1 - spread);
}

template <typename Real>
void price_options(clkit::Sample& sample) {
    // The buffers have room for whole vectors. The few spare lanes are priced too, and then ignored.
    const std::size_t n = sample.size(1 << 15), padded = clkit::round_up(n, 4);
    sample.require_room<Real>({padded, padded, padded, padded, padded});
    const auto spots = sample.random<Real>(padded, 60, 140), strikes = sample.random<Real>(padded, 60, 140);
    const auto years = sample.random<Real>(padded, 0.25, 5);
    const cl::Buffer device_spots = sample.upload(spots), device_strikes = sample.upload(strikes),
                     device_years = sample.upload(years);
    const cl::Buffer calls = sample.output<Real>(padded), puts = sample.output<Real>(padded);

    const auto expected_calls =
        clkit::tabulate(n, [&](std::size_t i) { return call_price(spots[i], strikes[i], years[i]); });
    const auto expected = [&](std::size_t position) {
        // Puts follow from put-call parity. A price is the difference of two terms, each with an erfc that may be off
        // by 16 ulps, or 32 roundings. The other functions and the host add less than as much again.
        const std::size_t i = position % n;
        const double put_less_call = position < n ? 0 : strikes[i] * std::exp(-rate * years[i]) - spots[i];
        return clkit::Near{expected_calls[i] + put_less_call, 64 * clkit::roundoff<Real> * (spots[i] + strikes[i])};
    };

    sample.for_each_variant([&](const std::string& variant) {
        const std::size_t lanes = variant == "vector" ? 4 : 1;
        const auto options = fmt::format("-DREAL={0} -DLANES={0}{1}", clkit::real_name<Real>, lanes == 4 ? "4" : "");
        cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, Real, Real, cl::Buffer, cl::Buffer> price(
            sample.build(kernels::price, options), "price");
        const cl::EnqueueArgs range(sample.queue, cl::NDRange(clkit::divide_up(n, lanes)));
        sample.time(variant, clkit::items(n, "option"),
                    [&] { price(range, device_spots, device_strikes, device_years, rate, volatility, calls, puts); });

        auto prices = sample.read<Real>(calls, n);
        std::ranges::copy(sample.read<Real>(puts, n), std::back_inserter(prices));
        sample.verify(prices, expected);
    });
}

}  // namespace

void run(clkit::Sample& sample) {
    sample.wants_double() ? price_options<double>(sample) : price_options<float>(sample);
}

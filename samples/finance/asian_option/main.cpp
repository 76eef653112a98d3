#include <clkit/philox.hpp>
#include <clkit/sample.hpp>
#include <clkit/team.hpp>

#include "kernels.hpp"

namespace {

constexpr double spot = 100, rate = 0.05, volatility = 0.3;
constexpr int dates = 12;

// The geometric mean is lognormal, so its option has a closed form. The payoff varies less than the mean itself, so
// an estimate lies within six of the mean's standard errors.
clkit::Near geometric_price(double strike, double paths) {
    const double variance = volatility * volatility * (dates + 1) * (2 * dates + 1) / (6 * dates * dates);
    const double growth = (rate - volatility * volatility / 2) * (dates + 1) / (2 * dates);
    const double mean = spot * std::exp(growth + variance / 2),
                 d2 = (std::log(spot / strike) + growth) / std::sqrt(variance);
    const auto normal_cdf = [](double x) { return std::erfc(-x / std::sqrt(2.0)) / 2; };
    return {std::exp(-rate) * (mean * normal_cdf(d2 + std::sqrt(variance)) - strike * normal_cdf(d2)),
            6 * mean * std::sqrt(std::expm1(variance) / paths)};
}

// The arithmetic mean has none, so the host walks the same paths, one date at a time.
template <typename Real>
std::array<double, 2> walked_prices(double strike, cl_uint option, cl_uint paths, cl_uint seed) {
    long double arithmetic = 0, geometric = 0;
    for (cl_uint path = 0; path < paths; ++path) {
        double price = spot, sum = 0, product = 1;
        for (int draw = 0; draw < dates / 4; ++draw) {
            for (const double shock : clkit::normal4<Real>(clkit::random_bits(seed, option, path, draw))) {
                price *= std::exp((rate - volatility * volatility / 2) / dates + volatility / std::sqrt(dates) * shock);
                sum += price;
                product *= price;
            }
        }
        arithmetic += std::max(sum / dates - strike, 0.0);
        geometric += std::max(spot * std::pow(product / std::pow(spot, dates), 1.0 / dates) - strike, 0.0);
    }
    return {std::exp(-rate) * static_cast<double>(arithmetic / paths),
            std::exp(-rate) * static_cast<double>(geometric / paths)};
}

template <typename Real>
void price_options(clkit::Sample& sample) {
    const std::size_t n = sample.size(16, 1 << 24);
    const cl_uint paths = sample.size_y(1024, 1 << 22);
    if (paths < 256)
        throw clkit::UsageError("-y {}: too small; the least is 256, as fewer paths cannot be judged", paths);
    const auto strikes = sample.random<Real>(n, 80, 120);
    const auto seed = sample.generator.next<cl_uint>();
    const auto walked =
        clkit::tabulate(n, [&](std::size_t i) { return walked_prices<Real>(strikes[i], i, paths, seed); });
    const auto options = fmt::format("-DREAL={0} -DREAL2={0}2 -DREAL4={0}4 -DDATES={1}", clkit::real_name<Real>, dates);

    sample.for_each_variant([&](const std::string& variant) {
        clkit::Team team(sample, variant == "all_devices", n, 2 * sizeof(Real));
        std::vector<std::function<void()>> launches;
        std::size_t longest_sum = 0;
        for (const clkit::Share& share : team.shares) {
            cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, Real, Real, Real, cl_uint, cl_uint, cl::LocalSpaceArg>
                price(team.build(share, {kernels::random, kernels::paths}, options), "price");
            const cl::Buffer in = share.target.upload(std::span(strikes).subspan(share.first, share.count));
            const std::size_t group = share.target.group_size(price.getKernel(), 256);
            longest_sum = std::max(longest_sum, paths / group + 16);
            const cl::EnqueueArgs range(share.target.queue, cl::NDRange(share.count * group), cl::NDRange(group));
            launches.emplace_back([=, first = share.first, out = share.results.buffer()] mutable {
                price(range, in, out, first, spot, rate, volatility, paths, seed, cl::Local(2 * group * sizeof(Real)));
            });
        }
        sample.time(variant, clkit::items(1.0 * n * paths, "path"), [&] { team.run(launches); }, [&] { team.reset(); });

        const auto prices = team.gather<Real>();
        sample.note("at a strike of {:.2f} the price is {:.3f}", strikes[0], prices[0]);
        sample.verify(clkit::tabulate(n, [&](std::size_t i) { return prices[2 * i + 1]; }),
                      [&](std::size_t i) { return geometric_price(strikes[i], paths); });
        // A path's mean is good to 64 roundings of the spot, and then come the sums over the paths.
        sample.verify(
            prices, [&](std::size_t i) { return walked[i / 2][i % 2]; },
            clkit::Within{64 * spot * clkit::roundoff<Real>, longest_sum * clkit::roundoff<Real>});
    });
}

}  // namespace

void run(clkit::Sample& sample) {
    sample.wants_double() ? price_options<double>(sample) : price_options<float>(sample);
}

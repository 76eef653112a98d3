#include <clkit/sample.hpp>
#include <clkit/team.hpp>

#include "kernels.hpp"

namespace {

constexpr float rate = 0.05F, volatility = 0.25F;

struct FourOptions {
    std::array<float, 4> spot, strike, years;
};

// The closed form needs no tree: it weighs each leaf's payoff by its binomial chance.
double call_price(double spot, double strike, double years, std::size_t steps) {
    const double rise = std::exp(volatility * std::sqrt(years / steps));
    const double up = (std::exp(rate * years / steps) - 1 / rise) / (rise - 1 / rise);
    double chance = std::pow(1 - up, steps), leaf = spot * std::pow(rise, -1.0 * steps), mean = 0;
    for (std::size_t ups = 0; ups <= steps; ++ups, leaf *= rise * rise) {
        mean += chance * std::max(leaf - strike, 0.0);
        chance *= up / (1 - up) * (steps - ups) / (ups + 1);
    }
    return mean * std::exp(-rate * years);
}

}  // namespace

void run(clkit::Sample& sample) {
    const std::size_t n = sample.size(256), fours = clkit::divide_up(n, 4), steps = sample.size_y(200, 1000);
    const std::size_t tree_bytes = 2 * (steps + 1) * sizeof(cl_float4);
    if (tree_bytes > sample.info.local_memory) {
        throw clkit::UsageError("-y {} needs {} bytes of local memory, and the device's limit is {}", steps, tree_bytes,
                                sample.info.local_memory);
    }
    sample.require_room<cl_float4>({3 * fours, fours});
    std::vector<FourOptions> options(fours);
    for (std::size_t i = 0; i < 4 * fours; ++i) {
        options[i / 4].spot[i % 4] = sample.generator.next(80.0F, 120.0F);
        options[i / 4].strike[i % 4] = sample.generator.next(80.0F, 120.0F);
        options[i / 4].years[i % 4] = sample.generator.next(0.25F, 4.0F);
    }
    const auto expected = clkit::tabulate(4 * fours, [&](std::size_t i) {
        const auto& [spot, strike, years] = options[i / 4];
        const double price = call_price(spot[i % 4], strike[i % 4], years[i % 4], steps);
        // Each level scales a price by up to 12 roundings. Errors in the leaves and in the chance of a rise act on the
        // share's price instead.
        const double roundings = 12.0 * steps * price + (64 + 16 * std::sqrt(steps)) * spot[i % 4];
        return clkit::Near{price, roundings * clkit::roundoff<float>};
    });

    sample.for_each_variant([&](const std::string& variant) {
        // Each device has its own program, and buffers for its own share of the options.
        clkit::Team team(sample, variant == "all_devices", fours, sizeof(cl_float4));
        std::vector<std::function<void()>> launches;
        for (const clkit::Share& share : team.shares) {
            cl::KernelFunctor<cl::Buffer, cl::Buffer, float, float, cl_uint, cl::LocalSpaceArg> price(
                team.build(share, {kernels::tree}, ""), "price");
            const cl::Buffer in = share.target.upload(std::span(options).subspan(share.first, share.count));
            // A CPU runs a group's work-items one after another, so more of them would only add to its barriers.
            const std::size_t group = share.target.group_size(price.getKernel(), sample.info.is_cpu() ? 4 : 128);
            const cl::EnqueueArgs range(share.target.queue, cl::NDRange(share.count * group), cl::NDRange(group));
            launches.emplace_back([=, out = share.results.buffer()] mutable {
                price(range, in, out, rate, volatility, steps, cl::Local(tree_bytes));
            });
        }
        sample.time(variant, clkit::items(n, "option"), [&] { team.run(launches); }, [&] { team.reset(); });

        const auto prices = team.gather<float>();
        sample.verify(prices, expected);
        sample.keep_values(std::span(prices).first(n));  // without the last vector's spare lanes
    });
}

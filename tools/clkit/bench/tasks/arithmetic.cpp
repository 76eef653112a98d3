// The ceilings on arithmetic.

#include <clkit/passes.hpp>

#include "bench/tasks/task.hpp"
#include "kernels.hpp"
#include "matmul.hpp"

namespace clkit::bench {
namespace {

constexpr std::size_t chains = 12;

// Rounds for a launch of about 30 ms: the launch itself does not count then, and no watchdog objects. Sums stay exact
// in a float, and loops below the 65535 turns at which llvmpipe ends them.
cl_uint fitting_rounds(Rig& rig, const std::function<void(cl_uint)>& launch_with) {
    constexpr cl_uint most = 1 << 14;
    cl_uint rounds = 2;
    while (!rig.is_quick && rounds < most) {
        const double seconds = rig.try_out([&] { launch_with(rounds); });
        if (seconds > 0.003) return std::clamp<cl_uint>(static_cast<cl_uint>(rounds * 0.03 / seconds), rounds, most);
        rounds = std::min(8 * rounds, most);
    }
    return rounds;
}

// Whole numbers, so that the result is the same whether or not the device fuses a multiply-add.
template <typename T>
Task chains_task(Rig& rig, std::string_view type, std::size_t width, std::size_t group) {
    Target& target = rig.target;
    // A GPU's loop costs as much as a multiply-add, and a CPU's code must stay in its decoded cache.
    const std::size_t steps = group > 1 && target.info.is_gpu() ? 32 / width : 4;
    const std::string vector = width == 1 ? std::string(type) : fmt::format("{}{}", type, width);
    const auto options = fmt::format("-DSCALAR={} -DVECTOR={} -DCHAINS={} -DSTEPS={}", type, vector, chains, steps);
    cl::Kernel kernel(target.build(kernels::chains, options), "multiply_add");

    const Groups groups{target.info.compute_units * std::size_t{rig.is_quick ? 1U
                                                                : group > 1  ? 48U
                                                                             : 512U},
                        target.group_size(kernel, group)};
    const std::size_t lanes = groups.count * groups.size * width;
    const auto starts = rig.generator.values<cl_uint>(2 * chains * width, 0, 1000);
    const cl::Buffer in = target.upload(std::vector<T>(starts.begin(), starts.end())), sums = rig.output<T>(lanes);
    const T a = std::integral<T> ? 1664525 : 1, b = 1;
    auto launch_with = [=, &target](cl_uint rounds) mutable {
        launch(target.queue, kernel, groups, in, sums, a, b, rounds);
    };
    const cl_uint rounds = fitting_rounds(rig, launch_with);

    // All steps together are one multiply-add.
    T factor = 1, addend = 0;
    for (std::size_t step = 0; step < rounds * steps; ++step) {
        factor *= a;
        addend = addend * a + b;
    }
    std::vector<T> expected(2 * width);
    for (std::size_t i = 0; i < starts.size(); ++i) {
        expected[i / (chains * width) * width + i % width] += static_cast<T>(starts[i]) * factor + addend;
    }

    const double operations = 2.0 * lanes * chains * steps * rounds;
    return {.size = vector,
            .work = std::integral<T> ? items(operations, "OP") : flops(operations),
            .launch = [=]() mutable { launch_with(rounds); },
            .verify =
                [=, &rig] { rig.verify(rig.read<T>(sums), [&](std::size_t i) { return expected[i % (2 * width)]; }); }};
}

// Some devices get their width from a kernel's vectors, and some from its work-items.
template <typename T>
Task best_chains(Rig& rig, std::string_view type) {
    const DeviceInfo& device = rig.target.info;
    const std::size_t group = device.is_simulator() ? 16 : 256;
    return rig.fastest({chains_task<T>(rig, type, 1, group), device.is_cpu()
                                                                 ? chains_task<T>(rig, type, vector_width<T>(device), 1)
                                                                 : chains_task<T>(rig, type, 2, group)});
}

Task matrix_units_task(Rig& rig) {
    Target& target = rig.target;
    constexpr cl_uint large = 4096;
    if (!target.offers(Feature::fp64) || ladders::Matmul<double>(target).rung_for(large, large, large) != "mma") {
        throw Unsupported("no matrix instruction for doubles is known for this device");
    }
    cl::Kernel kernel(target.build(kernels::matrix_units, fmt::format("-DCHAINS={}", chains)), "multiply_add");
    const Groups groups{target.info.compute_units * std::size_t{24}, 128};
    const cl::Buffer sums = rig.output<double>(groups.count * groups.size);
    auto launch_with = [=, &target](cl_uint rounds) mutable {
        launch(target.queue, kernel, groups, sums, 1.0, rounds);
    };
    const cl_uint rounds = fitting_rounds(rig, launch_with);

    constexpr double held = 4 * chains;  // results in one work-item, which start as 0, 1, 2...
    const double expected = held * (held - 1) / 2 + held * 4 * rounds;
    return {.size = "m16n8k4",
            .work = flops(2 * 4 * held * rounds * groups.count * groups.size),
            .launch = [=]() mutable { launch_with(rounds); },
            .verify = [=, &rig] { rig.verify(rig.read<double>(sums), [&](std::size_t /*i*/) { return expected; }); }};
}

}  // namespace

Task arithmetic_task(std::string_view name, Rig& rig) {
    if (name == "fp32") return best_chains<float>(rig, "float");
    if (name == "int32") return best_chains<cl_uint>(rig, "uint");
    if (name == "fp64_matrix") return matrix_units_task(rig);
    rig.target.require(Feature::fp64);
    return best_chains<double>(rig, "double");
}

}  // namespace clkit::bench

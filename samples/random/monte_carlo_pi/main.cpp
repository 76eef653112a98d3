#include <clkit/philox.hpp>
#include <clkit/sample.hpp>

#include <numbers>
#include <numeric>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const std::size_t darts = sample.size(1 << 20, 1 << 30), items = clkit::divide_up(darts, 4);
    const auto seed = sample.generator.next<cl_uint>();

    // The host throws the same darts, because one lost update is far too little for statistics to notice.
    const auto hits_of_item = clkit::tabulate(items, [&](std::size_t item) {
        const auto bits = clkit::random_bits(seed, item, 0, 0);
        cl_uchar hits = 0;
        for (std::size_t i = 0; i < 4 && 4 * item + i < darts; ++i) {
            const double x = ((bits[i] & 0x7FFF) + 0.5) / 0x4000 - 1, y = ((bits[i] >> 17) + 0.5) / 0x4000 - 1;
            hits += x * x + y * y < 1 ? 1 : 0;
        }
        return hits;
    });

    sample.for_each_variant([&](const std::string& variant) {
        const bool one_total = variant == "device";
        if (one_total) sample.require(clkit::Feature::c11_device_atomics);
        cl::KernelFunctor<cl::Buffer, cl_uint, cl_uint> throw_darts(
            sample.build({kernels::random, kernels::darts}, one_total ? "-DDEVICE_SCOPE" : ""), "throw_darts");
        const std::size_t group = sample.group_size(throw_darts.getKernel(), 256),
                          groups = clkit::divide_up(items, group);
        const cl::Buffer totals = one_total ? sample.in_place(std::vector<cl_uint>{0}) : sample.output<cl_uint>(groups);
        const cl::EnqueueArgs range(sample.queue, cl::NDRange(groups * group), cl::NDRange(group));
        sample.time(variant, clkit::items(darts, "dart"), [&] { throw_darts(range, totals, darts, seed); });

        std::vector<cl_uint> expected(one_total ? 1 : groups);
        for (std::size_t item = 0; item < items; ++item) expected[one_total ? 0 : item / group] += hits_of_item[item];
        const auto counted = sample.read<cl_uint>(totals);
        sample.verify(counted, expected);

        constexpr double pi = std::numbers::pi;
        const double estimate = 4 * std::accumulate(counted.begin(), counted.end(), 0.0) / darts;
        const double standard_error = std::sqrt(pi * (4 - pi) / darts);
        sample.note("pi is {:.6f} +/- {:.6f}", estimate, standard_error);
        sample.expect(std::abs(estimate - pi) < 6 * standard_error + 24.0 / darts, "pi is within six standard errors");
        sample.save(fmt::format("{}\n", estimate));
    });
}

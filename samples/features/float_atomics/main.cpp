#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    // The extension only brings a query. What it really offers, for each type and kind of memory, is in the answer.
    constexpr cl_device_info single_fp_atomic_capabilities = 0x4231;
    constexpr cl_bitfield global_add = 1 << 1, local_add = 1 << 17;
    cl_bitfield capabilities = 0;
    sample.device.getInfo(single_fp_atomic_capabilities, &capabilities);

    // Float sums depend on their order, and atomics have none. But quarters add exactly up to 2^22, which no bin comes
    // near. So the totals must be exact, and a single lost addition shows.
    constexpr std::size_t bin_count = 256;
    const auto n = sample.size(1 << 17, 1 << 28);
    sample.require_room<float>({n, n});
    const auto bins = sample.random<cl_uchar>(n);
    std::vector<float> weights(n);
    std::vector<double> expected(bin_count);
    for (std::size_t i = 0; i < n; ++i) {
        weights[i] = static_cast<float>(sample.generator.next(1, 8)) / 4;
        expected[bins[i]] += weights[i];
    }
    const cl::Buffer device_bins = sample.upload(bins), device_weights = sample.upload(weights);
    const cl::Buffer totals = sample.in_place(std::vector<float>(bin_count));

    sample.for_each_variant([&](const std::string& memory) {
        const cl_bitfield needed = memory == "global" ? global_add : global_add | local_add;
        if ((capabilities & needed) != needed)
            throw clkit::Unsupported("this device cannot add floats atomically there");
        const auto options = fmt::format("-DBINS={} {}", bin_count, memory == "global" ? "-DIN_GLOBAL" : "");
        cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_uint> deposit(sample.build(kernels::deposit, options),
                                                                               "deposit");
        const auto group = sample.group_size(deposit.getKernel(), 256);
        const cl::EnqueueArgs range(sample.queue, cl::NDRange(8 * group * sample.info.compute_units),
                                    cl::NDRange(group));

        sample.time(memory, clkit::items(n, "add"), [&] { deposit(range, device_bins, device_weights, totals, n); });
        sample.verify<float>(totals, expected);
    });
}

#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    constexpr std::size_t reads = 128, entries = 2048;  // a full-profile device has room for eight such tables
    const auto n = sample.size(sample.info.is_gpu() ? 1 << 20 : 1 << 14);
    if (sample.device.getInfo<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>() < entries * sizeof(cl_uint)) {
        throw clkit::Unsupported("this device's constant memory is too small for a table of {} entries", entries);
    }
    const auto table = sample.random<cl_uint>(entries);
    const cl::Buffer device_table = sample.upload(table), sums = sample.output<cl_uint>(n);
    const cl::Program program = sample.build(kernels::table, fmt::format("-DREADS={} -DENTRIES={}", reads, entries));

    // With running totals, the sum of any stretch is one subtraction.
    std::vector<cl_uint> totals(entries + reads);
    for (std::size_t i = 1; i < totals.size(); ++i) totals[i] = totals[i - 1] + table[(i - 1) % entries];

    sample.for_each_variant([&](const std::string& pattern) {
        const cl_uint spacing = pattern == "broadcast" ? 0 : pattern == "adjacent" ? 1 : 67;
        for (const std::string space : {"constant", "global"}) {
            cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint> sum(program, "sum_" + space);
            sample.time(fmt::format("{:9} {:8}", pattern, space),
                        clkit::bytes(std::uint64_t{n} * reads * sizeof(cl_uint)),
                        [&] { sum(cl::EnqueueArgs(sample.queue, cl::NDRange(n)), device_table, sums, spacing); });
            sample.verify<cl_uint>(sums, [&](std::size_t i) {
                const std::size_t start = i * spacing % entries;
                return totals[start + reads] - totals[start];
            });
        }
    });
}

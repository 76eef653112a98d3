#include <clkit/sample.hpp>

#include <numeric>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    constexpr std::size_t visits = 32, most_in_group = 256;
    const auto n = sample.size(sample.info.is_gpu() ? 1 << 24 : 1 << 19);
    const auto items = clkit::round_up(clkit::divide_up(n, visits), most_in_group);
    sample.require_room<cl_uint>({n, n, items});
    const auto words = sample.random<cl_uint>(n);
    const cl_uint total = std::reduce(words.begin(), words.end());

    const cl::Buffer in = sample.upload(words), sums = sample.output<cl_uint>(items), out = sample.output<cl_uint>(n);
    const cl::Program program = sample.build(kernels::patterns, fmt::format("-DVISITS={}", visits));
    const auto range_for = [&](const cl::Kernel& kernel) {
        return cl::EnqueueArgs(sample.queue, cl::NDRange(items), cl::NDRange(sample.group_size(kernel, most_in_group)));
    };

    sample.for_each_variant([&](const std::string& pattern) {
        cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint> read(program, "read_" + pattern);
        const auto read_range = range_for(read.getKernel());
        sample.time(fmt::format("{:11} read ", pattern), clkit::bytes(n * sizeof(cl_uint)),
                    [&] { read(read_range, in, sums, n); });
        // The words are random, so one that is missed, misread or read twice changes the total.
        const auto partial = sample.read<cl_uint>(sums);
        sample.verify(std::array{std::reduce(partial.begin(), partial.end())}, std::array{total});

        cl::KernelFunctor<cl::Buffer, cl_uint> write(program, "write_" + pattern);
        const auto write_range = range_for(write.getKernel());
        sample.time(fmt::format("{:11} write", pattern), clkit::bytes(n * sizeof(cl_uint)),
                    [&] { write(write_range, out, n); });
        sample.verify<cl_uint>(out, [](std::size_t i) { return i; });
    });
}

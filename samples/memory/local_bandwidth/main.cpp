#include <clkit/sample.hpp>

#include <numeric>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    // Many reads, so that filling the array hardly counts. A simulator's times mean nothing anyway.
    const std::size_t word_count = 1024, reads = sample.info.is_simulator() ? 8 : 1024;
    const cl::Program program = sample.build(kernels::banks, fmt::format("-DWORDS={} -DREADS={}", word_count, reads));
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint> read_local(program, "read_local");
    const auto group = sample.group_size(read_local.getKernel(), 256);
    const auto n = group * sample.size(sample.info.is_gpu() ? 4096 : 32, clkit::Sample::most_elements / group);

    const auto words = sample.random<cl_uint>(word_count + reads);
    const cl::Buffer device_words = sample.upload(words), sums = sample.output<cl_uint>(n);
    const cl::EnqueueArgs range(sample.queue, cl::NDRange(n), cl::NDRange(group));
    if (!sample.info.dedicated_local_memory) sample.note("local memory is ordinary memory here, so it has no banks");

    sample.for_each_variant([&](const std::string& pattern) {
        const cl_uint stride = pattern == "broadcast" ? 0 : std::stoul(pattern.substr(pattern.find('_') + 1));
        sample.time(pattern, clkit::bytes(std::uint64_t{n} * reads * sizeof(cl_uint)),
                    [&] { read_local(range, device_words, sums, stride); });

        std::vector<cl_uint> of_lane(group);
        for (std::size_t lane = 0; lane < group; ++lane) {
            const cl_uint* first = &words[lane * stride % word_count];
            of_lane[lane] = std::reduce(first, first + reads);
        }
        sample.verify<cl_uint>(sums, [&](std::size_t i) { return of_lane[i % group]; });
    });
}

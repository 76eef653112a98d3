#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const std::size_t width = sample.size(1000, 1 << 20), rows = sample.size_y(sample.info.is_gpu() ? 4096 : 64);
    sample.require_room<float>({std::uint64_t{width} * rows, std::uint64_t{width} * rows});

    // Around 1000, where a plain exp overflows, and where the difference of two floats is exact.
    const auto scores = sample.random<float>(width * rows, 990, 1010);
    std::vector<double> expected(scores.size());
    clkit::parallel_for(rows, [&](std::size_t first, std::size_t last) {
        for (std::size_t start = first * width; start < last * width; start += width) {
            double sum = 0;
            for (std::size_t i = start; i < start + width; ++i) sum += expected[i] = std::exp(scores[i] - 1000.0);
            for (std::size_t i = start; i < start + width; ++i) expected[i] /= sum;
        }
    });

    const cl::Buffer in = sample.upload(scores), out = sample.output<float>(scores.size());
    const cl::Program program = sample.build({kernels::row_reduce, kernels::softmax});
    sample.for_each_variant([&](const std::string& way) {
        cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl::LocalSpaceArg, cl::LocalSpaceArg> softmax(program, way);
        const auto group = sample.group_size(softmax.getKernel(), 128);
        const cl::EnqueueArgs range(sample.queue, cl::NDRange(rows * group), cl::NDRange(group));
        const cl::LocalSpaceArg scratch = cl::Local(group * sizeof(float));
        sample.time(way, clkit::items(scores.size(), "score"),
                    [&] { softmax(range, in, out, width, scratch, scratch); });

        // All terms are positive, so relative errors add up. Each of a work-item's steps costs at most an exp (3 units,
        // or 6 roundings) and two operations. Four more cover the reduction, the last two exp and the division.
        const double steps = static_cast<double>(clkit::divide_up(width, group)) + 4;
        sample.verify<float>(out, expected, clkit::Within{.relative = 8 * steps * clkit::roundoff<float>});
    });
}

#include <clkit/exercise.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(100'000);
    // Few heights, so that neighbours are often equal. All are below 0, so that a 0 read beyond an end shows.
    auto heights = sample.random<cl_int>(n, -20, -10);
    heights.front() = heights.back() = -5;
    const cl::Buffer in = sample.upload(heights), out = sample.output<cl_uchar>(n);

    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint> find_peaks(sample.build(kernels::peaks), "find_peaks");
    sample.time("find_peaks", clkit::items(n),
                [&] { find_peaks(cl::EnqueueArgs(sample.queue, cl::NDRange(n)), in, out, n); });

    // Of two neighbours, one that is not the higher is no peak.
    std::vector<cl_uchar> expected(n, 1);
    for (std::size_t i = 1; i < n; ++i) {
        if (heights[i - 1] <= heights[i]) expected[i - 1] = 0;
        if (heights[i] <= heights[i - 1]) expected[i] = 0;
    }
    clkit::mark<cl_uchar>(sample, kernels::peaks, out, expected,
                          "write every element, compare with > and not >=, and read nothing beyond the two ends");
}

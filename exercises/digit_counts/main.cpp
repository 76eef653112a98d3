#include <clkit/exercise.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint> count(sample.build(kernels::count), "count_digits");
    const std::size_t n = sample.size(1'000'003), group = sample.group_size(count.getKernel(), 256);

    // The buffer goes on past n, so that a kernel that reads too far counts too many.
    const auto digits = sample.random<cl_uchar>(clkit::round_up(n, group), 0, 9);
    std::vector<cl_uint> expected(10);
    const cl::Buffer in = sample.upload(digits), counts = sample.in_place(expected);

    const cl::EnqueueArgs range(sample.queue, cl::NDRange(digits.size()), cl::NDRange(group));
    sample.time("count_digits", clkit::items(n, "digit"), [&] { count(range, in, counts, n); });

    for (std::size_t i = 0; i < n; ++i) ++expected[digits[i]];
    clkit::mark<cl_uint>(sample, kernels::count, counts, expected,
                         "counts that are too low lost additions, which atomic_inc and atomic_add prevent; counts that "
                         "are too high took digits past n, or local counters that were never set to 0");
}

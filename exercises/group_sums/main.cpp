#include <clkit/exercise.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::LocalSpaceArg, cl_uint> sum(sample.build(kernels::sums),
                                                                              "sum_groups");
    const std::size_t n = sample.size(100'003), group = sample.group_size(sum.getKernel(), 256);
    const std::size_t groups = clkit::divide_up(n, group);

    // The buffer goes on past n, so that a kernel that reads too far gets a wrong sum and not a lucky 0.
    const auto numbers = sample.random<cl_int>(groups * group, 1, 1000);
    const cl::Buffer in = sample.upload(numbers), out = sample.output<cl_int>(groups);

    const cl::EnqueueArgs range(sample.queue, cl::NDRange(groups * group), cl::NDRange(group));
    sample.time("sum_groups", clkit::items(n), [&] { sum(range, in, out, cl::Local(group * sizeof(cl_int)), n); });

    std::vector<cl_int> expected(groups);
    for (std::size_t i = 0; i < n; ++i) expected[i / group] += numbers[i];
    clkit::mark<cl_int>(sample, kernels::sums, out, expected,
                        "a barrier that every work-item reaches goes between a write to local memory and another "
                        "work-item's read of it, and a work-item at or past n adds 0");
}

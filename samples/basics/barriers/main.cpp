#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    using PassAlong = cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::LocalSpaceArg>;
    using Count = cl::KernelFunctor<cl::Buffer, cl::Buffer>;
    const cl::Program program = sample.build(kernels::races);
    PassAlong pass_along(program, "pass_along"), pass_along_racy(program, "pass_along_racy");
    Count count_positive(program, "count_positive"), count_positive_racy(program, "count_positive_racy");

    const auto group = sample.group_size(pass_along.getKernel(), 128);
    const auto n = group * sample.size(sample.info.is_simulator() ? 2 : 1024, clkit::Sample::most_elements / group);
    sample.require_room<cl_int>({n, n, n});
    const auto values = sample.random<cl_int>(n);
    const cl::Buffer in = sample.upload(values);
    const cl::EnqueueArgs range(sample.queue, cl::NDRange(n), cl::NDRange(group));
    const cl::LocalSpaceArg shared = cl::Local(group * sizeof(cl_int));

    // A race may give any answer, the right one included. So the racy kernels are reported, and not judged.
    const cl::Buffer racy_out = sample.output<cl_int>(n), out = sample.output<cl_int>(n);
    pass_along_racy(range, in, racy_out, shared);
    pass_along(range, in, out, shared);
    const auto neighbour = [&](std::size_t i) { return values[i / group * group + (i + 1) % group]; };
    sample.verify<cl_int>(out, neighbour);
    const auto racy_values = sample.read<cl_int>(racy_out);
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < n; ++i) wrong += racy_values[i] != neighbour(i) ? 1 : 0;
    sample.note("with a barrier all {} values are right; without it {} are wrong this time", n, wrong);

    const cl::Buffer racy_count = sample.in_place<cl_int>({0}), count = sample.in_place<cl_int>({0});
    count_positive_racy(range, in, racy_count);
    count_positive(range, in, count);
    const auto positive = std::ranges::count_if(values, [](cl_int value) { return value > 0; });
    sample.verify<cl_int>(count, std::array{positive});
    sample.note("atomic_inc counts {}; += counts {} this time", positive, sample.read<cl_int>(racy_count)[0]);
}

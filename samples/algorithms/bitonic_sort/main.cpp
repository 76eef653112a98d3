#include <clkit/sample.hpp>

#include <bit>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 14);
    auto values = sample.random<cl_uint>(n);
    const cl::Buffer keys = sample.in_place(values);
    std::ranges::sort(values);

    const cl::Program program = sample.build(kernels::bitonic);
    cl::KernelFunctor<cl::Buffer, cl_uint, cl_uint, cl_uint> one_step(program, "one_step");
    cl::KernelFunctor<cl::Buffer, cl_uint, cl_uint, cl_uint, cl::LocalSpaceArg> last_steps(program, "last_steps");
    const auto group = sample.group_size(one_step.getKernel(), sample.group_size(last_steps.getKernel(), 256));
    const cl::NDRange pairs(std::max(std::bit_ceil(n) / 2, group));
    const cl::EnqueueArgs range(sample.queue, pairs, cl::NDRange(group));

    sample.for_each_variant([&](const std::string& memory) {
        std::size_t launches = 0;
        // Each step needs all of the one before, and only the end of a kernel makes every work-group wait.
        sample.time(memory, clkit::items(n, "key"), [&] {
            launches = 0;
            for (cl_uint run = 1; run < std::max<std::size_t>(n, 2); run *= 2) {
                for (cl_uint reach = run; reach > 0; reach /= 2) {
                    ++launches;
                    if (memory == "local" && reach <= group) {
                        last_steps(range, keys, n, run, reach, cl::Local(2 * group * sizeof(cl_uint)));
                        break;
                    }
                    one_step(range, keys, n, run, reach);
                }
            }
        });
        sample.verify<cl_uint>(keys, values);
        sample.note("  {} launches", launches);
    });
}

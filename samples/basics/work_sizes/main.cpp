#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(262'139);
    sample.require_room<cl_uint>({n, n});
    const auto values = sample.random<cl_uint>(n);
    const cl::Buffer in = sample.upload(values), out = sample.output<cl_uint>(n);
    const cl::Program program = sample.build(kernels::square);

    sample.for_each_variant([&](const std::string& way) {
        cl::Kernel kernel(program, way == "rounded" ? "square_guarded" : way == "looped" ? "square_looped" : "square");
        kernel.setArg(0, in);
        kernel.setArg(1, out);
        kernel.setArg(2, static_cast<cl_uint>(n));

        // Ask the kernel, not the device: one that needs many registers gets a smaller limit.
        const auto limit = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(sample.device);
        const auto multiple = kernel.getWorkGroupInfo<CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE>(sample.device);
        const std::size_t group =
            std::min<std::uint64_t>({clkit::round_up(256, multiple), limit, sample.info.max_item_sizes[0]});
        if (way == "rounded") sample.note("groups of {}: the limit is {}, in multiples of {}", group, limit, multiple);

        const auto launch = [&](std::size_t offset, std::size_t global, const cl::NDRange& local) {
            if (global > 0)
                sample.queue.enqueueNDRangeKernel(kernel, offset, global, local);  // 0 is an error before 2.1
        };
        sample.time(way, clkit::items(n), [&] {
            if (way == "automatic") launch(0, n, cl::NullRange);
            if (way == "rounded") launch(0, clkit::round_up(n, group), group);
            if (way == "looped") launch(0, 8 * group * sample.info.compute_units, group);
            if (way == "offset") {
                const auto rest = n % group;
                launch(0, n - rest, group);
                launch(n - rest, rest, cl::NullRange);
            }
        });
        sample.verify<cl_uint>(out, [&](std::size_t i) { return values[i] * values[i]; });
    });
}

#include <clkit/sample.hpp>
#include <clkit/text.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 18);
    sample.require_room<cl_int>({n, n});
    const auto signal = sample.random<cl_int>(n, -1000, 1000);
    const std::vector<cl_int> weights{1, 3, 9, 5, 2};

    // To the host, global and constant memory are both plain buffers.
    const cl::Buffer in = sample.upload(signal), device_weights = sample.upload(weights);
    const cl::Buffer out = sample.output<cl_int>(n);

    cl::Kernel smooth(sample.build(kernels::smooth, fmt::format("-DTAPS={}", weights.size())), "smooth");
    const auto group = sample.group_size(smooth, 128);
    smooth.setArg(0, in);
    smooth.setArg(1, device_weights);
    smooth.setArg(2, cl::Local((group + weights.size() - 1) * sizeof(cl_int)));  // a size: the host cannot fill it
    smooth.setArg(3, out);
    smooth.setArg(4, static_cast<cl_uint>(n));

    sample.note("global    {} on the device", clkit::format_bytes(sample.info.global_memory));
    sample.note("constant  {} in one buffer",
                clkit::format_bytes(sample.device.getInfo<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>()));
    sample.note("local     {} for a work-group, {}", clkit::format_bytes(sample.info.local_memory),
                sample.info.dedicated_local_memory ? "in memory of its own" : "carved out of global memory");
    sample.note("private   registers, as far as they go; no query gives their number");

    sample.time("smooth", clkit::items(n),
                [&] { sample.queue.enqueueNDRangeKernel(smooth, cl::NullRange, clkit::round_up(n, group), group); });
    sample.verify<cl_int>(out, [&](std::size_t i) {
        cl_int sum = 0;
        for (std::size_t k = i; k < std::min(n, i + weights.size()); ++k) sum += weights[k - i] * signal[k];
        return sum;
    });
}

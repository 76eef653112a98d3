#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    constexpr std::size_t run_length = 8;
    const auto n = sample.size(1 << 15);
    sample.require_room<cl_uint2>({n, n});
    const auto values = sample.random<cl_uint>(n);
    const cl::Buffer in = sample.upload(values), out = sample.output<cl_uint>(n);
    const cl::Program program = sample.build(kernels::pipes, fmt::format("-DRUN={}", run_length));

    sample.for_each_variant([&](const std::string& way) {
        cl::KernelFunctor<cl::Buffer, cl::Pipe, cl_uint> producer(program, way + "_producer"),
            consumer(program, way + "_consumer");
        const auto group = sample.group_size(producer.getKernel(), sample.group_size(consumer.getKernel(), 128));
        const auto items = clkit::round_up(way == "reserved" ? clkit::divide_up(n, run_length) : n, group);
        const cl::EnqueueArgs range(sample.queue, cl::NDRange(items), cl::NDRange(group));

        // Nothing promises that two kernels run at once. So the pipe has room for everything, and they take turns.
        cl::Pipe channel;
        const auto produce_and_consume = [&] {
            producer(range, in, channel, n);
            consumer(range, out, channel, n);
        };
        // The host can neither see into a pipe nor empty it.
        sample.time(way, clkit::items(n, "packet"), produce_and_consume,
                    [&] { channel = cl::Pipe(sample.context, sizeof(cl_uint2), n); });
        sample.verify<cl_uint>(out, [&](std::size_t i) { return values[i] * values[i] + 1; });
    });
}

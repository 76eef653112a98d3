#include <clkit/busy_work.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    // Few work-items and much work for each: one such kernel leaves most of the device idle.
    const auto n = sample.size(32), count = sample.option("kernels", 4, 1, 64);
    const cl_uint steps = sample.option("steps", sample.info.is_simulator() ? 100 : 50'000, 1, 1 << 24);
    sample.require_room<cl_uint>({n, std::uint64_t{n} * count});
    const auto values = sample.random<cl_uint>(n);
    const cl::Buffer in = sample.upload(values);  // queues may share a buffer that they only read
    std::vector<cl::Buffer> outs(count);
    for (auto& out : outs) out = sample.output<cl_uint>(n);
    clkit::BusyWork work(sample.build(kernels::busy_work), "busy_work");

    sample.for_each_variant([&](const std::string& way) {
        if (way == "out_of_order") sample.require(clkit::Feature::out_of_order);
        const cl_command_queue_properties properties =
            way == "out_of_order" ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0;
        std::vector<cl::CommandQueue> queues(way == "many_queues" ? count : 1);
        for (auto& queue : queues) queue = cl::CommandQueue(sample.context, sample.device, properties);

        sample.time(way, clkit::items(count, "kernel"), [&] {
            for (std::size_t k = 0; k < count; ++k) {
                work(cl::EnqueueArgs(queues[k % queues.size()], cl::NDRange(n)), in, outs[k], steps + k);
            }
            // Start them all before waiting for any. finish() alone would start one queue at a time.
            for (const auto& queue : queues) queue.flush();
            for (const auto& queue : queues) queue.finish();
        });
        for (std::size_t k = 0; k < count; ++k)
            sample.verify<cl_uint>(outs[k], clkit::BusyWorkResult(steps + k).of(values));
    });
}

#include <clkit/busy_work.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 16), size = n * sizeof(cl_uint);
    sample.require_room<cl_uint>({n, n});

    const auto ways = sample.device.getInfo<CL_DEVICE_PARTITION_PROPERTIES>();
    if (std::ranges::find(ways, CL_DEVICE_PARTITION_EQUALLY) == ways.end()) {
        throw clkit::Unsupported("this device can be divided, but not into equal parts");
    }
    const auto units = static_cast<cl_device_partition_property>(sample.info.compute_units / 2);
    const cl_device_partition_property equal_parts[] = {CL_DEVICE_PARTITION_EQUALLY, units, 0};
    std::vector<cl::Device> halves;
    cl::Device(sample.device).createSubDevices(equal_parts, &halves);
    sample.expect(halves.size() >= 2, "the device divides into two");
    halves.resize(2);  // three compute units give three parts
    sample.note("two sub-devices, each with {} of {} compute units", halves[0].getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
                sample.info.compute_units);

    // From here on they are devices like any other.
    const cl::Context context(halves);
    const cl::Program program(context, sample.program_text({kernels::busy_work}));
    program.build(halves);
    clkit::BusyWork work(program, "busy_work");
    cl::CommandQueue queues[] = {{context, halves[0]}, {context, halves[1]}};
    const std::vector<cl_uint> values[] = {sample.random<cl_uint>(n), sample.random<cl_uint>(n)};
    const cl::Buffer buffers[] = {{context, CL_MEM_READ_WRITE, size}, {context, CL_MEM_READ_WRITE, size}};
    constexpr cl_uint steps[] = {10, 17};

    // Each half works on one buffer, and then they swap.
    const auto work_and_swap = [&] {
        std::vector<cl::Event> last_use[2];
        for (int round = 0; round < 2; ++round) {
            for (int half = 0; half < 2; ++half) {
                const int k = (half + round) % 2;
                // The driver would move the buffer by itself at the launch. Asking lets it start sooner.
                queues[half].enqueueMigrateMemObjects({buffers[k]}, 0, &last_use[k]);
                last_use[k] = {
                    work(cl::EnqueueArgs(queues[half], cl::NDRange(n)), buffers[k], buffers[k], steps[half])};
                queues[half].flush();
            }
        }
        for (const auto& queue : queues) queue.finish();
    };
    sample.time("both halves", clkit::items(4 * n), work_and_swap, [&] {
        for (int k = 0; k < 2; ++k) queues[k].enqueueWriteBuffer(buffers[k], CL_TRUE, 0, size, values[k].data());
    });

    for (int k = 0; k < 2; ++k) {
        std::vector<cl_uint> result(n);
        queues[k].enqueueReadBuffer(buffers[k], CL_TRUE, 0, size, result.data());
        sample.verify(result, clkit::BusyWorkResult(steps[0] + steps[1]).of(values[k]));
    }
}

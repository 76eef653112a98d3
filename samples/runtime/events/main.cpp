#include <clkit/busy_work.hpp>
#include <clkit/sample.hpp>

#include <atomic>

#include "kernels.hpp"
#include "timeline.hpp"

namespace {

// Holds commands back while it lives. A user event that is never set would hang its queue, even after an exception.
struct Gate {
    cl::UserEvent event;
    ~Gate() { clSetUserEventStatus(event(), CL_COMPLETE); }
};

// A callback runs on the driver's thread, perhaps after its caller has returned. It must be brief, and must not block.
std::atomic<bool> was_called;
void CL_CALLBACK on_complete(cl_event /*event*/, cl_int /*status*/, void* /*data*/) { was_called = true; }

}  // namespace

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 16), size = n * sizeof(cl_uint);
    sample.require_room<cl_uint>({n, n, n, n, n, n});
    const auto values = sample.random<cl_uint>(n);
    const cl::Program program = sample.build({kernels::busy_work, kernels::join});
    clkit::BusyWork work_left(program, "busy_work"), work_right(program, "busy_work");
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer> join(program, "join");
    constexpr cl_uint left_steps = 60, right_steps = 30;
    const cl::NDRange range(n);
    Timeline timeline;

    // Some drivers finish compiling at a kernel's first launch, which would fill the timeline.
    const cl::Buffer scratch = sample.in_place(values);
    work_left(cl::EnqueueArgs(sample.queue, range), scratch, scratch, 1);
    join(cl::EnqueueArgs(sample.queue, range), scratch, scratch, scratch).wait();

    sample.for_each_variant([&](const std::string& order) {
        cl_command_queue_properties properties = CL_QUEUE_PROFILING_ENABLE;
        if (order == "out_of_order") {
            sample.require(clkit::Feature::out_of_order);
            properties |= CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
        }
        cl::CommandQueue queue(sample.context, sample.device, properties);
        const cl::Buffer in = sample.output<cl_uint>(n), left = sample.output<cl_uint>(n),
                         right = sample.output<cl_uint>(n), out = sample.output<cl_uint>(n);

        cl::Event uploaded, left_done, right_done, joined, downloaded;
        was_called = false;
        {
            // Each command names the events that it waits for, and gives one of its own.
            const Gate gate{cl::UserEvent(sample.context)};
            queue.enqueueWriteBuffer(in, CL_FALSE, 0, size, values.data(), nullptr, &uploaded);
            const std::vector<cl::Event> ready{uploaded, gate.event};
            left_done = work_left(cl::EnqueueArgs(queue, ready, range), in, left, left_steps);
            right_done = work_right(cl::EnqueueArgs(queue, ready, range), in, right, right_steps);
            joined = join(cl::EnqueueArgs(queue, std::vector{left_done, right_done}, range), left, right, out);
            joined.setCallback(CL_COMPLETE, on_complete);
            sample.expect(joined.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_RUNNING,
                          "commands wait for a user event");
        }
        std::vector<cl_uint> result(n);
        const std::vector before_download{joined};
        queue.enqueueReadBuffer(out, CL_FALSE, 0, size, result.data(), &before_download, &downloaded);
        downloaded.wait();

        // Nothing says that a callback has run by the time that a wait returns.
        const clkit::Stopwatch waiting;
        while (!was_called && waiting.seconds() < 10) queue.finish();
        sample.expect(was_called, "the callback runs within 10 s of its command");

        const clkit::BusyWorkResult to_left(left_steps), to_right(right_steps);
        sample.verify(result, [&](std::size_t i) { return to_left(values[i]) ^ to_right(values[i]); });
        timeline.add(sample, order,
                     {{"upload", uploaded},
                      {"left", left_done},
                      {"right", right_done},
                      {"join", joined},
                      {"download", downloaded}});
    });
    sample.save(timeline.json());
}

// The order of commands, in one queue and across several.

#include <future>

#include "checks/gate.hpp"

namespace clkit::checks {
namespace {

constexpr std::size_t count = 64, size = count * sizeof(cl_uint);

cl::CommandQueue out_of_order_queue(Run& run) {
    return {run.context, run.device, cl_command_queue_properties{CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}};
}

// Values that hop from buffer to buffer, so that a step out of turn leaves a wrong one at the end.
class Relay {
public:
    explicit Relay(Run& run) : run_(run), values_(run.random.values<cl_uint>(count)), last_(run.upload(values_)) {}

    cl::Event hop(const cl::CommandQueue& queue, const std::vector<cl::Event>& waits = {}) {
        const cl::Buffer next = buffer_of(run_, Bytes(size));
        const auto amount = run_.random.next<cl_uint>();
        auto& kernel = kept_.emplace_back(run_.kernel("add_to"), last_).first;
        Run::set_arguments(kernel, last_, next, amount);
        cl::Event event;
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, count, 1, &waits, &event);
        for (auto& value : values_) value += amount;
        last_ = next;
        return event;
    }

    // Reads through a queue of its own, which waits for nothing.
    void verify() const { run_.compare("the values after the last kernel", run_.read<cl_uint>(last_), values_); }

private:
    Run& run_;
    std::vector<std::pair<cl::Kernel, cl::Buffer>> kept_;  // other checks change and release what is in use
    std::vector<cl_uint> values_;
    cl::Buffer last_;
};

// A queue and a relay whose kernel has run once, and so has been compiled.
struct Course {
    Course(Run& run, bool in_order)
        : queue(in_order ? cl::CommandQueue(run.context, run.device) : out_of_order_queue(run)), relay(run), gate(run) {
        relay.hop(queue).wait();
    }
    cl::CommandQueue queue;
    Relay relay;
    Gate gate;
};

void keep_order(Run& run) {
    Course course(run, true);
    auto& [queue, relay, gate] = course;
    relay.hop(queue, gate.list);
    const cl::Buffer a = buffer_of(run, Bytes(size)), b = buffer_of(run, Bytes(size));
    cl::Event unrelated;
    queue.enqueueCopyBuffer(a, b, 0, 0, size, nullptr, &unrelated);
    const cl::Event last = relay.hop(queue);
    expect_held_back(run, queue, unrelated);
    gate.open();
    last.wait();
    relay.verify();
}

void run_long_chain(Run& run) {
    const auto values = run.random.values<cl_uint>(count);
    const cl::Buffer buffer = run.in_out(values);
    const cl::Kernel kernel = run.kernel("add_to");
    const cl_uint launches = run.info.is_simulator() ? 100 : 1100;
    for (cl_uint i = 1; i <= launches; ++i) run.launch(kernel, count, 1, buffer, buffer, i);
    run.compare("the totals", run.read<cl_uint>(buffer),
                [&](std::size_t i) { return values[i] + launches * (launches + 1) / 2; });
}

void mix_commands(Run& run) {
    constexpr std::size_t rounds = 100;
    const auto in = run.random.values<cl_uint>(rounds * count);
    std::vector<cl_uint> out(in.size());
    const cl::Buffer a = buffer_of(run, Bytes(size)), b = buffer_of(run, Bytes(size)), c = buffer_of(run, Bytes(size));
    const cl::Kernel kernel = run.kernel("add_to");
    for (std::size_t at = 0; at < in.size(); at += count) {
        run.queue.enqueueWriteBuffer(a, CL_FALSE, 0, size, &in[at]);
        run.launch(kernel, count, 1, a, b, cl_uint{3});
        run.queue.enqueueCopyBuffer(b, c, 0, 0, size);
        run.queue.enqueueReadBuffer(c, CL_FALSE, 0, size, &out[at]);
    }
    run.queue.finish();
    run.compare("what was read", out, [&](std::size_t i) { return in[i] + 3; });
}

template <bool InOrder, bool Flushes = false>
void finish(Run& run) {
    Course course(run, InOrder);
    const cl::Event event = course.relay.hop(course.queue, course.gate.list);
    if (Flushes) flush_held(run, course.queue);
    course.gate.expect_to_block(run, "clFinish", [&] { course.queue.finish(); });
    expect_complete(run, event);
    course.relay.verify();
}

void flush(Run& run) {
    Course course(run, true);
    const cl::Event event = course.relay.hop(course.queue);
    course.queue.flush();
    if (!eventually([&] { return status_of(event) <= CL_COMPLETE; })) {
        run.fail("the command completes with no further call", "it had not after 5 s");
    }
    expect_complete(run, event);
    course.relay.verify();
}

void flush_without_waiting(Run& run) {
    Course course(run, true);
    const cl::Event event = course.relay.hop(course.queue, course.gate.list);
    if (course.gate.blocks([&] { course.queue.flush(); }, patience))
        run.warn("clFlush returns while a command is held back", "it waited for the command");
    course.gate.open();
    event.wait();
}

void release_busy_queue(Run& run) {
    Relay relay(run);
    const cl::Event event = relay.hop(cl::CommandQueue(run.context, run.device));
    event.wait();
    relay.verify();
}

void alternate_queues(Run& run) {
    Course course(run, true);
    const cl::CommandQueue queues[] = {course.queue, {run.context, run.device}};
    cl::Event last = course.gate.event;
    for (int i = 0; i < 6; ++i) {
        last = course.relay.hop(queues[i % 2], {last});
        flush_held(run, queues[i % 2]);
    }
    expect_held_back(run, queues[1], last);
    course.gate.open();
    last.wait();
    course.relay.verify();
}

void chain_out_of_order(Run& run) {
    Course course(run, false);
    cl::Event last = course.gate.event;
    for (int i = 0; i < 8; ++i) last = course.relay.hop(course.queue, {last});
    expect_held_back(run, course.queue, last);
    course.gate.open();
    last.wait();
    course.relay.verify();
}

// `fence` must make the next kernel wait for the one before. It returns what that kernel is to wait for.
using Fence = std::vector<cl::Event> (*)(const cl::CommandQueue&, const cl::Event& before);

void fence_out_of_order(Run& run, Fence fence) {
    Course course(run, false);
    auto& [queue, relay, gate] = course;
    const cl::Event last = relay.hop(queue, fence(queue, relay.hop(queue, gate.list)));
    expect_held_back(run, queue, last);
    gate.open();
    last.wait();
    relay.verify();
}

void use_old_marker(Run& run) {
    Course course(run, true);
    course.relay.hop(course.queue, course.gate.list);
    cl::Event marker;
    succeed("clEnqueueMarker", clEnqueueMarker(course.queue(), &marker()));
    succeed("clEnqueueBarrier", clEnqueueBarrier(course.queue()));
    expect_held_back(run, course.queue, marker);
    course.gate.open();
    marker.wait();
    course.relay.verify();
}

void run_task(Run& run) {
    const std::array<cl_uint, 2> values{40, 50};
    const cl::Buffer buffer = run.in_out(values);
    cl::Kernel kernel = run.kernel("add_to");
    Run::set_arguments(kernel, buffer, buffer, cl_uint{2});
    Gate gate(run);
    cl::Event event;
    succeed("clEnqueueTask", clEnqueueTask(run.queue(), kernel(), 1, &gate.event(), &event()));
    expect_held_back(run, run.queue, event);
    gate.open();
    run.compare("the values", run.read<cl_uint>(buffer), std::array{42U, 50U});
}

void run_native_kernel(Run& run) {
    if ((run.device.getInfo<CL_DEVICE_EXECUTION_CAPABILITIES>() & CL_EXEC_NATIVE_KERNEL) == 0) {
        run.unsupported("CL_EXEC_NATIVE_KERNEL");
    }
    struct Arguments {
        cl_uint amount;
        void* values;
    };
    const auto values = run.random.values<cl_uint>(count);
    const cl::Buffer buffer(run.context, CL_MEM_READ_WRITE, size);
    run.queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, size, values.data());
    Arguments arguments{7, buffer()};
    const void* place = &arguments.values;
    const auto function = [](void* data) {
        const auto& given = *static_cast<Arguments*>(data);
        for (auto& value : std::span(static_cast<cl_uint*>(given.values), count)) value += given.amount;
    };
    succeed("clEnqueueNativeKernel", clEnqueueNativeKernel(run.queue(), function, &arguments, sizeof arguments, 1,
                                                           &buffer(), &place, 0, nullptr, nullptr));
    arguments.amount = 0;  // the driver has its own copy
    run.compare("the sums", run.read<cl_uint>(buffer), [&](std::size_t i) { return values[i] + 7; });
}

void enqueue_from_threads(Run& run) {
    constexpr cl_uint launches = 25;
    const auto values = run.random.values<cl_uint>(count);
    expect_adds(run, run.queue, run.kernel("add_to"));
    const auto work = [&] {
        const cl::CommandQueue queue(run.context, run.device);
        auto sums = values;
        const cl::Buffer buffer(run.context, CL_MEM_COPY_HOST_PTR, size, sums.data());
        cl::Kernel kernel = run.kernel("add_to");
        Run::set_arguments(kernel, buffer, buffer, cl_uint{1});
        for (cl_uint i = 0; i < launches; ++i) queue.enqueueNDRangeKernel(kernel, cl::NullRange, count, 1);
        queue.enqueueReadBuffer(buffer, CL_TRUE, 0, size, sums.data());
        return sums;
    };
    std::vector<std::future<std::vector<cl_uint>>> threads(4);
    for (auto& thread : threads) thread = std::async(std::launch::async, work);
    for (auto& thread : threads)
        run.compare("one thread's sums", thread.get(), [&](std::size_t i) { return values[i] + launches; });
}

void expect_queue(Run& run, cl_command_queue made, cl_int status, cl_command_queue_properties properties) {
    succeed("creating a queue", status);
    const cl::CommandQueue queue(made);
    expect_answer<cl_context>(run, CLKIT_QUERY(clGetCommandQueueInfo, CL_QUEUE_CONTEXT, made), run.context());
    expect_answer<cl_device_id>(run, CLKIT_QUERY(clGetCommandQueueInfo, CL_QUEUE_DEVICE, made), run.device());
    expect_answer<cl_bitfield>(run, CLKIT_QUERY(clGetCommandQueueInfo, CL_QUEUE_PROPERTIES, made), properties);
    expect_adds(run, queue, run.kernel("add_to"));
}

template <bool WithProperties>
void create_queues(Run& run) {
    for (cl_command_queue_properties properties = 0; properties < 4; ++properties) {
        if ((properties & ~run.info.queue_properties) != 0) continue;
        run.step(fmt::format("properties {}", properties));
        cl_int status = CL_SUCCESS;
        cl_command_queue queue = nullptr;
        if (!WithProperties) queue = clCreateCommandQueue(run.context(), run.device(), properties, &status);
#if CL_TARGET_OPENCL_VERSION >= 200
        const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, properties, 0};
        if (WithProperties) queue = clCreateCommandQueueWithProperties(run.context(), run.device(), list, &status);
#endif
        expect_queue(run, queue, status, properties);
    }
}

void count_references(Run& run) {
    cl_command_queue queue = run.queue();
    expect_counted(
        run, CLKIT_QUERY(clGetCommandQueueInfo, CL_QUEUE_REFERENCE_COUNT, queue),
        [&] { return clRetainCommandQueue(queue); }, [&] { return clReleaseCommandQueue(queue); });
}

void add_checks(Registry& registry) {
    const Batch* batch = registry.batch(shared_batch("queues"));
    const auto add = [&](const std::string& name, const char* summary, auto body, const Needs& needs = {}) {
        registry.add({"queues/" + name, summary, needs, batch, "", body});
    };
    const Needs unordered{{Feature::out_of_order}};
    add("in_order/waits", "enqueue behind a command that is held back", keep_order);
    add("in_order/long_chain", "1,100 kernels that each add to the same buffer", run_long_chain);
    add("in_order/mixed", "100 rounds of write, kernel, copy and read, with no wait between", mix_commands);
    add("finish/in_order", "clFinish while a user event holds a kernel back", finish<true>);
    add("finish/after_flush", "clFlush and clFinish while a user event holds a kernel back", finish<true, true>);
    add("finish/out_of_order", "clFinish while a user event holds a kernel back", finish<false>, unordered);
    add("flush/returns", "flush while a user event holds a kernel back", flush_without_waiting);
    add("flush/issues", "flush, and poll the event", flush);
    add("released_while_busy", "release a queue straight after enqueueing", release_busy_queue);
    add("two_queues", "a chain of kernels that alternates between two queues", alternate_queues);
    add("out_of_order/chain", "a chain of kernels, tied by events", chain_out_of_order, unordered);
    add("old_marker", "clEnqueueMarker and clEnqueueBarrier", use_old_marker);
    add("task", "clEnqueueTask", run_task);
    add("native_kernel", "clEnqueueNativeKernel on a buffer", run_native_kernel);
    add("threads", "four threads, each with a queue", enqueue_from_threads);
    add("create/classic", "clCreateCommandQueue with each set of properties", create_queues<false>);
    add("create/with_properties", "clCreateCommandQueueWithProperties with each set", create_queues<true>,
        {.version = 200});
    add("reference_count", "retain and release a queue", count_references);

    using Events = std::vector<cl::Event>;
    const std::pair<const char*, Fence> fences[] = {
        {"barrier",
         [](const cl::CommandQueue& queue, const cl::Event&) {
             queue.enqueueBarrierWithWaitList();
             return Events{};
         }},
        {"barrier_with_list",
         [](const cl::CommandQueue& queue, const cl::Event& before) {
             const Events list{before};
             queue.enqueueBarrierWithWaitList(&list);
             return Events{};
         }},
        {"marker",
         [](const cl::CommandQueue& queue, const cl::Event&) {
             Events marker(1);
             queue.enqueueMarkerWithWaitList(nullptr, marker.data());
             return marker;
         }},
        {"old_barrier", [](const cl::CommandQueue& queue, const cl::Event&) {
             succeed("clEnqueueBarrier", clEnqueueBarrier(queue()));
             return Events{};
         }}};
    for (const auto& row : fences) {
        add(fmt::format("out_of_order/{}", row.first), "two kernels that only this keeps in order",
            [fence = row.second](Run& run) { fence_out_of_order(run, fence); },
            {.features = unordered.features, .version = 120});
    }
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks

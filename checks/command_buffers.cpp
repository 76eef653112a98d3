// cl_khr_command_buffer. Its calls changed while it was provisional, so they are declared here and not by the headers.

#include <algorithm>

#include "checks/gate.hpp"

namespace clkit::checks {
namespace {

constexpr std::size_t count = 64, size = count * sizeof(cl_uint);

using SyncPoints = std::vector<cl_uint>;

// Version 0.9.5 gave every command a list of properties.
bool commands_take_properties([[maybe_unused]] Run& run) {
#if CL_TARGET_OPENCL_VERSION >= 300
    for (const auto& entry : answer_list<cl_name_version>(
             run, CLKIT_QUERY(clGetDeviceInfo, CL_DEVICE_EXTENSIONS_WITH_VERSION, run.device()))) {
        if (std::string_view(entry.name) == "cl_khr_command_buffer") return entry.version >= CL_MAKE_VERSION(0, 9, 5);
    }
#endif
    run.unsupported("the version of cl_khr_command_buffer");
}

class CommandBuffer {
public:
    explicit CommandBuffer(Run& run) : run_(run), has_properties_(commands_take_properties(run)) {
        constexpr cl_device_info required_queue_properties = 0x12AA;
        cl_command_queue_properties properties = 0;
        run.device.getInfo(required_queue_properties, &properties);
        run.queue = cl::CommandQueue(run.context, run.device, properties);
        cl_int status = CL_SUCCESS;
        handle_ = call<void*>("clCreateCommandBufferKHR", cl_uint{1}, &run.queue(), none, &status);
        succeed("clCreateCommandBufferKHR", status);
    }

    // Records a command that waits for `after`, and gives its sync point. The arguments must have the call's own types.
    cl_uint record(const char* name, const SyncPoints& after, auto... arguments) {
        cl_uint point = 0;
        const auto make = [&](auto... properties) {
            return call(name, handle_, none, properties..., arguments..., static_cast<cl_uint>(after.size()),
                        after.empty() ? nullptr : after.data(), &point, none);
        };
        succeed(name, has_properties_ || std::string_view(name) == "clCommandNDRangeKernelKHR" ? make(none) : make());
        return point;
    }
    cl_uint copy(const cl::Buffer& from, const cl::Buffer& to, const SyncPoints& after = {}) {
        return record("clCommandCopyBufferKHR", after, from(), to(), std::size_t{0}, std::size_t{0}, size);
    }
    cl_uint launch(const cl::Kernel& kernel, const SyncPoints& after = {}) {
        static constexpr std::size_t local = 1;
        return record("clCommandNDRangeKernelKHR", after, kernel(), cl_uint{1}, none, &count, &local);
    }

    void finalize() { succeed("clFinalizeCommandBufferKHR", call("clFinalizeCommandBufferKHR", handle_)); }

    cl::Event enqueue(const cl_event* wait = nullptr) {
        cl::Event event;
        succeed("clEnqueueCommandBufferKHR",
                call("clEnqueueCommandBufferKHR", cl_uint{0}, none, handle_, cl_uint{wait != nullptr}, wait, &event()));
        return event;
    }
    void play() {
        enqueue().wait();
        run_.queue.finish();
    }

    // Not a destructor, since a check that has failed ends its process.
    void release() { succeed("clReleaseCommandBufferKHR", call("clReleaseCommandBufferKHR", handle_)); }

private:
    static constexpr void* none = nullptr;

    template <typename Result = cl_int, typename... Arguments>
    Result call(const char* name, Arguments... arguments) {
        return extension_call<Result(CL_API_CALL*)(Arguments...)>(run_, name)(arguments...);
    }

    Run& run_;
    bool has_properties_;
    void* handle_ = nullptr;
};

// Two buffers, and what the second should come to hold.
struct Buffers {
    explicit Buffers(Run& run)
        : bytes(random_bytes(run, size)),
          expected(random_bytes(run, size)),
          from(buffer_of(run, bytes)),
          to(buffer_of(run, expected)) {}
    Bytes bytes, expected;
    cl::Buffer from, to;
};

// Recording does nothing, and playing does it.
void expect_played(Run& run, CommandBuffer& commands, const Buffers& buffers, const Bytes& before) {
    commands.finalize();
    expect_contents(run, "the target, before playing", buffers.to, before);
    commands.play();
    expect_contents(run, "the target", buffers.to, buffers.expected);
}

void copy(Run& run, CommandBuffer& commands) {
    Buffers buffers(run);
    const Bytes before = buffers.expected;
    commands.record("clCommandCopyBufferKHR", {}, buffers.from(), buffers.to(), std::size_t{5}, std::size_t{30},
                    std::size_t{101});
    std::copy_n(&buffers.bytes[5], 101, &buffers.expected[30]);
    expect_played(run, commands, buffers, before);
}

void copy_rect(Run& run, CommandBuffer& commands) {
    Buffers buffers(run);
    const Bytes before = buffers.expected;
    constexpr std::size_t from[] = {1, 2, 0}, to[] = {3, 1, 0}, region[] = {5, 4, 1}, from_pitch = 16, to_pitch = 10,
                          no_pitch = 0;
    commands.record("clCommandCopyBufferRectKHR", {}, buffers.from(), buffers.to(), +from, +to, +region, from_pitch,
                    no_pitch, to_pitch, no_pitch);
    for (std::size_t y = 0; y < region[1]; ++y) {
        std::copy_n(&buffers.bytes[(from[1] + y) * from_pitch + from[0]], region[0],
                    &buffers.expected[(to[1] + y) * to_pitch + to[0]]);
    }
    expect_played(run, commands, buffers, before);
}

void fill(Run& run, CommandBuffer& commands) {
    Buffers buffers(run);
    const Bytes before = buffers.expected;
    commands.record("clCommandFillBufferKHR", {}, buffers.to(), buffers.bytes.data(), std::size_t{8}, std::size_t{16},
                    std::size_t{80});
    for (std::size_t i = 0; i < 80; ++i) buffers.expected[16 + i] = buffers.bytes[i % 8];
    expect_played(run, commands, buffers, before);
}

void pass_through_images(Run& run, CommandBuffer& commands) {
    Buffers buffers(run);
    const Bytes before = buffers.expected;
    constexpr std::size_t origin[] = {0, 0, 0}, whole[] = {8, 8, 1}, pixel[] = {1, 1, 1}, start = 0;
    constexpr cl_uint colour[] = {1, 2, 3, 4};
    const cl::ImageFormat format(CL_RGBA, CL_UNSIGNED_INT8);
    const cl::Image2D first(run.context, CL_MEM_READ_WRITE, format, 8, 8),
        second(run.context, CL_MEM_READ_WRITE, format, 8, 8);
    cl_uint last =
        commands.record("clCommandCopyBufferToImageKHR", {}, buffers.from(), first(), start, +origin, +whole);
    last = commands.record("clCommandFillImageKHR", {last}, first(), +colour, +origin, +pixel);
    last = commands.record("clCommandCopyImageKHR", {last}, first(), second(), +origin, +origin, +whole);
    commands.record("clCommandCopyImageToBufferKHR", {last}, second(), buffers.to(), +origin, +whole, start);
    buffers.expected = buffers.bytes;
    std::ranges::copy(colour, buffers.expected.begin());
    expect_played(run, commands, buffers, before);
}

void replay_kernels(Run& run, CommandBuffer& commands) {
    const auto values = run.random.values<cl_uint>(count);
    const cl::Buffer a = run.in_out(values), b = run.output<cl_uint>(count), c = run.output<cl_uint>(count);
    cl::Kernel first = run.kernel("add_to"), second = run.kernel("add_to");
    Run::set_arguments(first, a, b, cl_uint{1});
    Run::set_arguments(second, b, c, cl_uint{10});
    const cl_uint barrier =
        commands.record("clCommandBarrierWithWaitListKHR", {commands.launch(second, {commands.launch(first)})});
    commands.copy(c, a, {barrier});
    commands.finalize();
    for (cl_uint round = 1; round <= 3; ++round) {
        commands.play();
        run.compare("the sums", run.read<cl_uint>(a), [&](std::size_t i) { return values[i] + 11 * round; });
    }
}

void keep_arguments(Run& run, CommandBuffer& commands) {
    const auto values = run.random.values<cl_uint>(count);
    const cl::Buffer buffer = run.in_out(values);
    cl::Kernel kernel = run.kernel("add_to");
    Run::set_arguments(kernel, buffer, buffer, cl_uint{1});
    commands.launch(kernel);
    kernel.setArg(2, cl_uint{500});
    commands.finalize();
    commands.play();
    run.compare("the sums", run.read<cl_uint>(buffer), [&](std::size_t i) { return values[i] + 1; });
}

void obey_wait_list(Run& run, CommandBuffer& commands) {
    const Buffers buffers(run);
    commands.copy(buffers.from, buffers.to);
    commands.finalize();
    Gate gate(run);
    const cl::Event event = commands.enqueue(&gate.event());
    expect_held_back(run, run.queue, event);
    gate.open();
    event.wait();
    expect_contents(run, "the target", buffers.to, buffers.bytes);
}

void add_checks(Registry& registry) {
    const Batch* batch = registry.batch(shared_batch("command buffers"));
    const auto add = [&](const std::string& name, const char* summary, void (*body)(Run&, CommandBuffer&),
                         std::vector<Feature> features = {}) {
        features.push_back(Feature::command_buffer);
        registry.add(
            {"command_buffers/" + name, summary, {.features = features, .version = 300}, batch, "", [body](Run& run) {
                 CommandBuffer commands(run);
                 body(run, commands);
                 commands.release();
             }});
    };
    add("copy", "record and play a copy", copy);
    add("copy_rect", "record and play a rectangular copy", copy_rect);
    add("fill", "record and play a fill", fill);
    add("images", "record and play each command on images", pass_through_images, {Feature::images});
    add("replay", "play two kernels, a barrier and a copy three times", replay_kernels);
    add("kept_arguments", "change a kernel's argument after recording it", keep_arguments);
    add("wait_list", "hold a command buffer back with a user event", obey_wait_list);
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks

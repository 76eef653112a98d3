// What holds for every kind of command: it has an event, obeys its wait list, blocks if asked to, and is stamped.

#include "checks/gate.hpp"

namespace clkit::checks {
namespace {

constexpr std::size_t side = 8, size = side * side * 4;
constexpr std::size_t zero[] = {0, 0, 0}, pixels[] = {side, side, 1}, box[] = {side * 4, side, 1};

// What the commands work on.
struct Stage {
    Stage(Run& running, const Needs& needs, cl_command_queue_properties properties = 0)
        : run(running), queue(run.context, run.device, properties), a(buffer_of(run, host)), b(buffer_of(run, host)) {
#if CL_TARGET_OPENCL_VERSION >= 200
        if (needs.features == std::vector{Feature::svm}) shared = clSVMAlloc(run.context(), CL_MEM_READ_WRITE, size, 0);
#endif
        if (needs.features != std::vector{Feature::images}) return;
        for (auto* image : {&picture, &other_picture}) {
            *image =
                cl::Image2D(run.context, CL_MEM_COPY_HOST_PTR, {CL_RGBA, CL_UNSIGNED_INT8}, side, side, 0, host.data());
        }
    }
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage() {
        for (const auto& [memory, view] : views) clEnqueueUnmapMemObject(queue(), memory, view, 0, nullptr, nullptr);
        clFinish(queue());
#if CL_TARGET_OPENCL_VERSION >= 200
        if (shared != nullptr) clSVMFree(run.context(), shared);
#endif
    }

    cl_kernel kernel() {
        add_to = run.kernel("add_to");
        Run::set_arguments(add_to, a, b, cl_uint{1});
        return add_to();
    }
    cl_int keep(cl_mem memory, void* view) {
        if (view != nullptr) views.emplace_back(memory, view);
        return status;
    }

    Run& run;
    Bytes host = Bytes(size, 1);
    cl::CommandQueue queue;
    cl::Buffer a, b;
    cl::Image2D picture, other_picture;
    cl::Kernel add_to;
    std::vector<std::pair<cl_mem, void*>> views;
    void* shared = nullptr;
    cl_bool blocks = CL_FALSE;
    cl_int status = CL_SUCCESS;
};

struct Kind {
    const char* name;
    cl_command_type type;
    Needs needs;
    bool can_block;
    cl_int (*enqueue)(Stage&, cl_uint waits, const cl_event* wait_list, cl_event* event);
};

std::vector<Kind> buffer_commands() {
    const Needs since_1_2{.version = 120};
    static constexpr std::size_t one = 1;
    return {
        {"read",
         CL_COMMAND_READ_BUFFER,
         {},
         true,
         [](Stage& s, auto... events) {
             return clEnqueueReadBuffer(s.queue(), s.a(), s.blocks, 0, size, s.host.data(), events...);
         }},
        {"write",
         CL_COMMAND_WRITE_BUFFER,
         {},
         true,
         [](Stage& s, auto... events) {
             return clEnqueueWriteBuffer(s.queue(), s.a(), s.blocks, 0, size, s.host.data(), events...);
         }},
        {"copy",
         CL_COMMAND_COPY_BUFFER,
         {},
         false,
         [](Stage& s, auto... events) { return clEnqueueCopyBuffer(s.queue(), s.a(), s.b(), 0, 0, size, events...); }},
        {"fill", CL_COMMAND_FILL_BUFFER, since_1_2, false,
         [](Stage& s, auto... events) {
             return clEnqueueFillBuffer(s.queue(), s.a(), s.host.data(), 4, 0, size, events...);
         }},
        {"read_rect",
         CL_COMMAND_READ_BUFFER_RECT,
         {},
         true,
         [](Stage& s, auto... events) {
             return clEnqueueReadBufferRect(s.queue(), s.a(), s.blocks, zero, zero, box, 0, 0, 0, 0, s.host.data(),
                                            events...);
         }},
        {"write_rect",
         CL_COMMAND_WRITE_BUFFER_RECT,
         {},
         true,
         [](Stage& s, auto... events) {
             return clEnqueueWriteBufferRect(s.queue(), s.a(), s.blocks, zero, zero, box, 0, 0, 0, 0, s.host.data(),
                                             events...);
         }},
        {"copy_rect",
         CL_COMMAND_COPY_BUFFER_RECT,
         {},
         false,
         [](Stage& s, auto... events) {
             return clEnqueueCopyBufferRect(s.queue(), s.a(), s.b(), zero, zero, box, 0, 0, 0, 0, events...);
         }},
        {"map",
         CL_COMMAND_MAP_BUFFER,
         {},
         true,
         [](Stage& s, auto... events) {
             return s.keep(s.a(),
                           clEnqueueMapBuffer(s.queue(), s.a(), s.blocks, CL_MAP_READ, 0, size, events..., &s.status));
         }},
        {"unmap",
         CL_COMMAND_UNMAP_MEM_OBJECT,
         {},
         false,
         [](Stage& s, auto... events) {
             void* view = s.queue.enqueueMapBuffer(s.a, CL_TRUE, CL_MAP_WRITE, 0, size);
             return clEnqueueUnmapMemObject(s.queue(), s.a(), view, events...);
         }},
        {"migrate", CL_COMMAND_MIGRATE_MEM_OBJECTS, since_1_2, false,
         [](Stage& s, auto... events) { return clEnqueueMigrateMemObjects(s.queue(), 1, &s.a(), 0, events...); }},
        {"kernel",
         CL_COMMAND_NDRANGE_KERNEL,
         {},
         false,
         [](Stage& s, auto... events) {
             return clEnqueueNDRangeKernel(s.queue(), s.kernel(), 1, nullptr, &side, &one, events...);
         }},
        {"marker", CL_COMMAND_MARKER, since_1_2, false,
         [](Stage& s, auto... events) { return clEnqueueMarkerWithWaitList(s.queue(), events...); }},
        {"barrier", CL_COMMAND_BARRIER, since_1_2, false,
         [](Stage& s, auto... events) { return clEnqueueBarrierWithWaitList(s.queue(), events...); }}};
}

std::vector<Kind> image_commands() {
    const Needs images{{Feature::images}};
    static constexpr cl_uint colour[] = {1, 2, 3, 4};
    return {
        {"read_image", CL_COMMAND_READ_IMAGE, images, true,
         [](Stage& s, auto... events) {
             return clEnqueueReadImage(s.queue(), s.picture(), s.blocks, zero, pixels, 0, 0, s.host.data(), events...);
         }},
        {"write_image", CL_COMMAND_WRITE_IMAGE, images, true,
         [](Stage& s, auto... events) {
             return clEnqueueWriteImage(s.queue(), s.picture(), s.blocks, zero, pixels, 0, 0, s.host.data(), events...);
         }},
        {"copy_image", CL_COMMAND_COPY_IMAGE, images, false,
         [](Stage& s, auto... events) {
             return clEnqueueCopyImage(s.queue(), s.picture(), s.other_picture(), zero, zero, pixels, events...);
         }},
        {"fill_image",
         CL_COMMAND_FILL_IMAGE,
         {.features = images.features, .version = 120},
         false,
         [](Stage& s, auto... events) {
             return clEnqueueFillImage(s.queue(), s.picture(), colour, zero, pixels, events...);
         }},
        {"image_to_buffer", CL_COMMAND_COPY_IMAGE_TO_BUFFER, images, false,
         [](Stage& s, auto... events) {
             return clEnqueueCopyImageToBuffer(s.queue(), s.picture(), s.a(), zero, pixels, 0, events...);
         }},
        {"buffer_to_image", CL_COMMAND_COPY_BUFFER_TO_IMAGE, images, false,
         [](Stage& s, auto... events) {
             return clEnqueueCopyBufferToImage(s.queue(), s.a(), s.picture(), 0, zero, pixels, events...);
         }},
        {"map_image", CL_COMMAND_MAP_IMAGE, images, true, [](Stage& s, auto... events) {
             std::size_t pitch = 0;
             return s.keep(s.picture(), clEnqueueMapImage(s.queue(), s.picture(), s.blocks, CL_MAP_READ, zero, pixels,
                                                          &pitch, nullptr, events..., &s.status));
         }}};
}

#if CL_TARGET_OPENCL_VERSION >= 200
#define SVM_COMMAND(type, can_block, ...) \
    type, {{Feature::svm}}, can_block, [](Stage& s, auto... events) { __VA_ARGS__; }
#else
#define SVM_COMMAND(type, can_block, ...) 0, {{Feature::svm}}, can_block, nullptr
#endif

std::vector<Kind> svm_commands() {
    return {
        {"svm_copy",
         SVM_COMMAND(CL_COMMAND_SVM_MEMCPY, true,
                     return clEnqueueSVMMemcpy(s.queue(), s.blocks, s.host.data(), s.shared, size, events...))},
        {"svm_fill", SVM_COMMAND(CL_COMMAND_SVM_MEMFILL, false,
                                 return clEnqueueSVMMemFill(s.queue(), s.shared, s.host.data(), 4, size, events...))},
        {"svm_unmap",
         SVM_COMMAND(CL_COMMAND_SVM_UNMAP, false, s.queue.enqueueMapSVM(s.shared, CL_TRUE, CL_MAP_WRITE, size);
                     return clEnqueueSVMUnmap(s.queue(), s.shared, events...))}};
}

cl::Event enqueue(const Kind& kind, Stage& stage, const std::vector<cl_event>& waits = {}) {
    cl::Event event;
    succeed(kind.name,
            kind.enqueue(stage, static_cast<cl_uint>(waits.size()), waits.empty() ? nullptr : waits.data(), &event()));
    if (event() == nullptr) stage.run.fail("an event", "none");
    return event;
}

void has_event(Run& run, const Kind& kind) {
    Stage stage(run, kind.needs);
    const cl::Event event = enqueue(kind, stage);
    event.wait();
    expect_complete(run, event);
    expect_answer<cl_command_type>(run, CLKIT_QUERY(clGetEventInfo, CL_EVENT_COMMAND_TYPE, event()), kind.type);
    expect_answer<cl_command_queue>(run, CLKIT_QUERY(clGetEventInfo, CL_EVENT_COMMAND_QUEUE, event()), stage.queue());
    expect_answer<cl_context>(run, CLKIT_QUERY(clGetEventInfo, CL_EVENT_CONTEXT, event()), run.context());
}

void obeys_wait_list(Run& run, const Kind& kind) {
    Stage stage(run, kind.needs);
    enqueue(kind, stage).wait();  // whatever is slow only once is now done
    for (const std::size_t place : {0, 2}) {
        run.step(fmt::format("event {} of 3 is not complete", place + 1));
        Gate closed(run), first(run), second(run);
        std::vector<cl_event> waits{first.event(), second.event()};
        waits.insert(waits.begin() + static_cast<long>(place), closed.event());
        first.open();
        const cl::Event event = enqueue(kind, stage, waits);
        second.open();
        expect_held_back(run, stage.queue, event);
        closed.open();
        event.wait();
        expect_complete(run, event);
    }
}

void blocks(Run& run, const Kind& kind) {
    Stage stage(run, kind.needs);
    stage.blocks = CL_TRUE;
    Gate gate(run);
    const auto call = [&] { succeed(kind.name, kind.enqueue(stage, 1, &gate.event(), nullptr)); };
    // A write may return as soon as the driver has copied the host's data.
    if (!std::string_view(kind.name).starts_with("write")) return gate.expect_to_block(run, "a blocking call", call);

    const Bytes written = stage.host = random_bytes(run, size);
    gate.blocks([&] {
        call();
        std::ranges::fill(stage.host, 0);
    });
    gate.open();
    if (stage.picture() != nullptr)
        stage.queue.enqueueCopyImageToBuffer(stage.picture, stage.a, {}, {side, side, 1}, 0);
    stage.queue.finish();
    expect_contents(run, "what was written", stage.a, written);
}

void has_ordered_stamps(Run& run, const Kind& kind) {
    constexpr std::pair<const char*, cl_profiling_info> stamps[] = {{"QUEUED", CL_PROFILING_COMMAND_QUEUED},
                                                                    {"SUBMIT", CL_PROFILING_COMMAND_SUBMIT},
                                                                    {"START", CL_PROFILING_COMMAND_START},
                                                                    {"END", CL_PROFILING_COMMAND_END}};
    Stage stage(run, kind.needs, CL_QUEUE_PROFILING_ENABLE);
    std::vector<cl::Event> events(50);
    for (auto& event : events) event = enqueue(kind, stage);
    stage.queue.finish();
    for (const cl::Event& event : events) {
        cl_ulong earlier = 0;
        for (const auto& stamp : stamps) {
            constexpr cl_ulong unset = ~cl_ulong{0};
            cl_ulong time = unset;
            event.getProfilingInfo(stamp.second, &time);
            if (time == unset || time < earlier) {
                run.fail_at(time, "QUEUED <= SUBMIT <= START <= END",
                            time == unset ? fmt::format("no {}", stamp.first)
                                          : fmt::format("{} is {} ns before the stamp that precedes it", stamp.first,
                                                        earlier - time));
            }
            earlier = time;
        }
    }
}

void add_checks(Registry& registry) {
    const Batch* batch = registry.batch(shared_batch("commands"));
    for (const auto& kinds : {buffer_commands(), image_commands(), svm_commands()}) {
        for (const Kind& kind : kinds) {
            const auto add = [&](const char* folder, const char* summary, void (*body)(Run&, const Kind&)) {
                registry.add({.id = fmt::format("{}/{}", folder, kind.name),
                              .summary = fmt::format("{}: {}", kind.name, summary),
                              .needs = kind.needs,
                              .batch = kind.type == CL_COMMAND_NDRANGE_KERNEL ? batch : nullptr,
                              .body = [kind, body](Run& run) { body(run, kind); }});
            };
            add("events/info", "wait for its event, and ask that about itself", has_event);
            add("events/wait_list", "hold it back with user events", obeys_wait_list);
            add("profiling/order", "read the four stamps of 50 commands", has_ordered_stamps);
            if (kind.can_block) add("queues/blocking", "block while a user event holds it back", blocks);
        }
    }
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks

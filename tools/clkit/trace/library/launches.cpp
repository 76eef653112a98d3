#include "trace/library/launches.hpp"

#include <cstring>

#include "trace/library/local_state.hpp"
#include "trace/library/recorder.hpp"

namespace clkit::trace {
namespace {

constexpr std::size_t most_properties = 16;

struct Queue {
    bool hides_profiling;
    bool was_probed, insists;    // by insists_on_profiling
    std::size_t property_count;  // as the program gave them, with the 0 at their end
    cl_queue_properties properties[most_properties];
};
HandleCache<Queue, 512> queues;

struct Launch {
    cl_event event;
    Kernel* kernel;
};

// The launches that have not been seen to finish, the oldest first.
class Pending {
public:
    bool push(const Launch& launch) {
        const Lock lock;
        if (size_ == room) return false;
        ring_[(first_ + size_++) % room] = launch;
        return true;
    }

    bool pop(Launch& launch) {
        const Lock lock;
        if (size_ == 0) return false;
        launch = ring_[first_];
        first_ = --size_ == 0 ? 0 : (first_ + 1) % room;
        return true;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    void clear() { size_ = 0; }

private:
    static constexpr std::size_t room = 1 << 18;
    Launch ring_[room]{};
    std::size_t first_ = 0;
    std::atomic<std::size_t> size_ = 0;
} pending;

// Asks for profiling with `with_profiling`, and falls back on the program's own request, which then gives the error.
cl_command_queue create_profiled(Queue wish, const auto& with_profiling, const auto& as_asked) {
    cl_command_queue queue = wish.hides_profiling ? with_profiling() : nullptr;
    if (queue == nullptr) {
        wish.hides_profiling = false;
        queue = as_asked();
    }
    if (queue != nullptr) queues.store(queue, wish);
    return queue;
}

// Some drivers give times for any queue, and a program may have come to rely on that. This never waits, as it may be
// called from a callback.
bool insists_on_profiling(cl_command_queue like) {
    Queue known{};
    queues.load(like, known);
    if (known.was_probed) return known.insists;
    auto* context = ask<cl_context>(driver().clGetCommandQueueInfo, like, CL_QUEUE_CONTEXT);
    cl_command_queue plain = driver().clCreateCommandQueue(context, device_of(like), 0, nullptr);
    cl_event marker = nullptr;
    cl_ulong time = 0;
    known.insists = plain == nullptr || driver().clEnqueueMarker(plain, &marker) != CL_SUCCESS ||
                    driver().clGetEventProfilingInfo(marker, CL_PROFILING_COMMAND_QUEUED, sizeof time, &time,
                                                     nullptr) != CL_SUCCESS;
    if (marker != nullptr) driver().clReleaseEvent(marker);
    if (plain != nullptr) driver().clReleaseCommandQueue(plain);
    known.was_probed = true;
    queues.store(like, known);
    return known.insists;
}

void add_time(const Launch& launch) {
    ++launch.kernel->finished;
    const auto start = ask<cl_ulong>(driver().clGetEventProfilingInfo, launch.event, CL_PROFILING_COMMAND_START);
    const auto end = ask<cl_ulong>(driver().clGetEventProfilingInfo, launch.event, CL_PROFILING_COMMAND_END);
    // Drivers with no clock answer with small constants.
    if (end < start || end < 1000) return;
    ++launch.kernel->timed;
    launch.kernel->nanoseconds += end - start;
}

}  // namespace

cl_command_queue create_queue(decltype(&clCreateCommandQueue) create, cl_context context, cl_device_id device,
                              cl_command_queue_properties properties, cl_int* status) {
    return create_profiled(
        {.hides_profiling = (properties & CL_QUEUE_PROFILING_ENABLE) == 0},
        [&] { return create(context, device, properties | CL_QUEUE_PROFILING_ENABLE, status); },
        [&] { return create(context, device, properties, status); });
}

cl_command_queue create_queue(decltype(&clCreateCommandQueueWithProperties) create, cl_context context,
                              cl_device_id device, const cl_queue_properties* properties, cl_int* status) {
    cl_queue_properties changed[most_properties + 2]{};
    std::size_t count = 0;
    cl_queue_properties* flags = nullptr;
    for (; properties != nullptr && properties[count] != 0 && count + 2 < most_properties; count += 2) {
        changed[count] = properties[count];
        changed[count + 1] = properties[count + 1];
        if (properties[count] == CL_QUEUE_PROPERTIES) flags = &changed[count + 1];
    }
    Queue wish{.property_count = properties != nullptr ? count + 1 : 0};
    std::memcpy(wish.properties, changed, sizeof wish.properties);
    if (flags == nullptr) {
        changed[count] = CL_QUEUE_PROPERTIES;
        flags = &changed[count + 1];
    }
    const bool is_whole = properties == nullptr || properties[count] == 0;
    wish.hides_profiling = is_whole && (*flags & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE)) == 0;
    *flags |= CL_QUEUE_PROFILING_ENABLE;
    return create_profiled(
        wish, [&] { return create(context, device, changed, status); },
        [&] { return create(context, device, properties, status); });
}

cl_int get_queue_info(decltype(&clGetCommandQueueInfo) get, cl_command_queue queue, cl_command_queue_info query,
                      std::size_t room, void* value, std::size_t* size) {
    Queue wish{};
    const bool hides = queues.load(queue, wish) && wish.hides_profiling;
    if (hides && query == CL_QUEUE_PROPERTIES_ARRAY && get(queue, query, 0, nullptr, size) == CL_SUCCESS) {
        const std::size_t bytes = wish.property_count * sizeof *wish.properties;
        if (value != nullptr && room < bytes) return CL_INVALID_VALUE;
        if (value != nullptr) std::memcpy(value, wish.properties, bytes);
        if (size != nullptr) *size = bytes;
        return CL_SUCCESS;
    }
    const cl_int status = get(queue, query, room, value, size);
    if (hides && query == CL_QUEUE_PROPERTIES && status == CL_SUCCESS && value != nullptr) {
        *static_cast<cl_command_queue_properties*>(value) &= ~cl_command_queue_properties{CL_QUEUE_PROFILING_ENABLE};
    }
    return status;
}

cl_int get_profiling_info(decltype(&clGetEventProfilingInfo) get, cl_event event, cl_profiling_info query,
                          std::size_t room, void* value, std::size_t* size) {
    auto* queue = ask<cl_command_queue>(driver().clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE);
    return hides_profiling(queue) && insists_on_profiling(queue) ? CL_PROFILING_INFO_NOT_AVAILABLE
                                                                 : get(event, query, room, value, size);
}

bool hides_profiling(cl_command_queue queue) {
    Queue wish{};
    return queues.load(queue, wish) && wish.hides_profiling;
}

void note_launch(cl_command_queue queue, cl_kernel kernel, cl_event event) {
    Record& record = *open_record();
    char name[sizeof(Kernel::name)] = "";
    append(name, kernel != nullptr ? name_of(kernel).text() : "(native kernel)");
    const Key device = note_device(device_of(queue)), key = key_of(name, device);
    Kernel* entry = record.kernels.find_or_add(key, [&](Kernel& added) {
        append(added.name, name);
        added.device = device;
    });
    if (entry == nullptr) entry = &record.other_kernels;
    ++entry->launches;
    record.last_kernel = key;

    collect_launches(1);
    if (event != nullptr && !pending.push({event, entry})) driver().clReleaseEvent(event);
}

void collect_launches(unsigned patience) {
    Launch launch{};
    for (std::size_t left = pending.size(); left > 0 && patience > 0 && pending.pop(launch); --left) {
        cl_int state = CL_QUEUED;
        const cl_int status =
            driver().clGetEventInfo(launch.event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr);
        if (status == CL_SUCCESS && state > CL_COMPLETE) {
            --patience;
            // To the back, so that a queue that is stalled does not hide the others.
            if (pending.push(launch)) continue;
        } else if (status == CL_SUCCESS && state == CL_COMPLETE) {
            add_time(launch);
        } else if (state < CL_COMPLETE) {
            Cause cause;
            cause.add("kernel %s was enqueued, and then ended with this error", launch.kernel->name);
            note_failure(Call::clEnqueueNDRangeKernel, state, cause);
        }
        driver().clReleaseEvent(launch.event);
    }
}

void forget_launches() { pending.clear(); }

}  // namespace clkit::trace

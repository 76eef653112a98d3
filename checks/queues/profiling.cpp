// The device's clock against the host's. A busy machine widens the bounds, and cannot make a right clock miss them.

#include <clkit/text.hpp>
#include <clkit/timing.hpp>

#include "checks/gate.hpp"

namespace clkit::checks {
namespace {

constexpr double slack = 1.1;
constexpr int attempts = 4;

cl::CommandQueue profiling_queue(Run& run) {
    return {run.context, run.device, cl_command_queue_properties{CL_QUEUE_PROFILING_ENABLE}};
}

cl_ulong stamp(const cl::Event& event, cl_profiling_info which) {
    cl_ulong time = 0;
    event.getProfilingInfo(which, &time);
    return time;
}

double seconds_between(cl_ulong earlier, cl_ulong later) {
    return static_cast<double>(static_cast<std::int64_t>(later - earlier)) * 1e-9;
}

class Spinner {
public:
    explicit Spinner(Run& run) : run_(run), queue(profiling_queue(run)) { spin(1, 1).wait(); }

    // Some drivers end a loop after 65,535 rounds, so long work takes many items.
    cl::Event spin(std::size_t items, cl_uint steps, const std::vector<cl::Event>& waits = {}) {
        Run::set_arguments(kernel_, state_, steps);
        cl::Event event;
        queue.enqueueNDRangeKernel(kernel_, cl::NullRange, items, 1, &waits, &event);
        return event;
    }

    static constexpr std::size_t most_items = 60000;

private:
    Run& run_;
    cl::Kernel kernel_ = run_.kernel("spin");
    cl::Buffer state_ = buffer_of(run_, Bytes(most_items * sizeof(cl_uint), 1));

public:
    cl::CommandQueue queue;
};

// `read_clock` gives a time that lies within the call.
void expect_nanoseconds(Run& run, std::string_view clock, const std::function<cl_ulong()>& read_clock) {
    for (int attempt = 1;; ++attempt) {
        const Stopwatch outer;
        const cl_ulong first = read_clock();
        const Stopwatch inner;
        pause_for(0.04 * attempt);
        const double least = inner.seconds();
        const cl_ulong second = read_clock();
        const double most = outer.seconds(), gap = seconds_between(first, second);
        if (gap > least / slack && gap < most * slack) return;
        if (attempt < attempts) continue;
        run.fail_at(second,
                    fmt::format("{} advances by {} to {}, as the host's clock did", clock, format_seconds(least),
                                format_seconds(most)),
                    fmt::format("{:.0f} ns", gap * 1e9));
    }
}

void check_scale(Run& run) {
    Spinner spinner(run);
    for (const auto& [name, which] : {std::pair("END", CL_PROFILING_COMMAND_END),
                                      {"START", CL_PROFILING_COMMAND_START},
                                      {"QUEUED", CL_PROFILING_COMMAND_QUEUED}}) {
        expect_nanoseconds(run, name, [&, chosen = which] {
            const cl::Event event = spinner.spin(1, 1);
            event.wait();
            return stamp(event, chosen);
        });
    }
}

// Waiting for a busy device or host lowers the share, so a low one is believed only of long kernels, several times.
void check_duration(Run& run) {
    constexpr double least_share = 0.6, long_enough = 0.02, very_long = 0.25;
    Spinner spinner(run);
    std::size_t items = 1;
    cl_uint steps = 1000;
    for (int misses = 0;;) {
        const Stopwatch stopwatch;
        const cl::Event event = spinner.spin(items, steps);
        event.wait();
        const double host = stopwatch.seconds();
        const cl_ulong start = stamp(event, CL_PROFILING_COMMAND_START), end = stamp(event, CL_PROFILING_COMMAND_END);
        const double device = seconds_between(start, end);
        if (host > long_enough && device > host * least_share && device < host * slack) return;
        if (host > very_long && ++misses == attempts) {
            run.fail_at(end, fmt::format("END - START is nearly the {} that the host waited", format_seconds(host)),
                        fmt::format("{:.0f} ns", device * 1e9));
        }
        // Whichever clock is slower decides, so that a stall of the host is not taken for a long kernel.
        if (device > very_long && host > very_long) continue;
        if (host > very_long && misses > 1) continue;
        if (steps < 64000 || items * 2 > Spinner::most_items) {
            if (steps > 1 << 30) run.unsupported("a kernel that runs long enough to time");
            steps *= 2;
        } else {
            items *= 2;
        }
    }
}

void check_sequence(Run& run) {
    Spinner spinner(run);
    std::vector<cl::Event> events(20);
    for (auto& event : events) event = spinner.spin(4, 500);
    spinner.queue.finish();
    // Each stamp may be off by the timer's resolution.
    const cl_ulong tick = std::max<cl_ulong>(run.device.getInfo<CL_DEVICE_PROFILING_TIMER_RESOLUTION>(), 1000);
    for (std::size_t i = 1; i < events.size(); ++i) {
        const cl_ulong before = stamp(events[i - 1], CL_PROFILING_COMMAND_END);
        const cl_ulong start = stamp(events[i], CL_PROFILING_COMMAND_START);
        if (start + tick >= before) continue;
        run.fail_at(start, "a kernel starts after the one before it has ended",
                    fmt::format("{} ns earlier", before - start));
    }
}

void check_waiting(Run& run) {
    Spinner spinner(run);
    Gate gate(run);
    const cl::Event event = spinner.spin(1, 1, gate.list);
    flush_held(run, spinner.queue);
    const Stopwatch held;
    pause_for(4 * moment);
    const double least = held.seconds();
    gate.open();
    event.wait();
    const cl_ulong queued = stamp(event, CL_PROFILING_COMMAND_QUEUED), start = stamp(event, CL_PROFILING_COMMAND_START);
    if (seconds_between(queued, start) > least / 2) return;
    run.fail_at(start, fmt::format("START - QUEUED covers the {} that the kernel was held back", format_seconds(least)),
                fmt::format("{:.0f} ns", seconds_between(queued, start) * 1e9));
}

void check_complete_stamp([[maybe_unused]] Run& run) {
#if CL_TARGET_OPENCL_VERSION >= 200
    const cl::Event event = Spinner(run).spin(4, 500);
    event.wait();
    const cl_ulong end = stamp(event, CL_PROFILING_COMMAND_END), complete = stamp(event, CL_PROFILING_COMMAND_COMPLETE);
    if (complete < end) run.fail_at(complete, "END <= COMPLETE", fmt::format("END {}, COMPLETE {}", end, complete));
#endif
}

void check_timers([[maybe_unused]] Run& run) {
#if CL_TARGET_OPENCL_VERSION >= 210
    if (answer<cl_ulong>(run, CLKIT_QUERY(clGetPlatformInfo, CL_PLATFORM_HOST_TIMER_RESOLUTION, platform_of(run))) ==
        0) {
        run.unsupported("CL_PLATFORM_HOST_TIMER_RESOLUTION");
    }
    cl::Device device = run.device;
    expect_nanoseconds(run, "clGetHostTimer", [&] { return device.getHostTimer(); });
    expect_nanoseconds(run, "the device's timer", [&] { return device.getDeviceAndHostTimer().first; });
    expect_nanoseconds(run, "the host's timer", [&] { return device.getDeviceAndHostTimer().second; });
#endif
}

void refuse_without_profiling(Run& run) {
    const cl::Buffer a = buffer_of(run, Bytes(64)), b = buffer_of(run, Bytes(64));
    cl::Event event;
    run.queue.enqueueCopyBuffer(a, b, 0, 0, 64, nullptr, &event);
    event.wait();
    expect_refusal(run, "", CL_PROFILING_INFO_NOT_AVAILABLE, [&] { stamp(event, CL_PROFILING_COMMAND_END); });
}

void add_checks(Registry& registry) {
    const Batch* batch = registry.batch(shared_batch("profiling"));
    const auto add = [&](const std::string& name, const char* summary, void (*body)(Run&), int version = 0) {
        registry.add({"profiling/" + name, summary, {.version = version}, batch, "", body});
    };
    add("scale", "compare the stamps of two kernels with the host's pause between them", check_scale);
    add("duration", "compare a long kernel's stamps with the host's clock", check_duration);
    add("sequence", "compare the stamps of kernels in an in-order queue", check_sequence);
    add("waiting", "read the stamps of a kernel that was held back", check_waiting);
    add("complete", "read CL_PROFILING_COMMAND_COMPLETE", check_complete_stamp, 200);
    add("timers", "clGetHostTimer and clGetDeviceAndHostTimer", check_timers, 210);
    add("not_enabled", "ask for a stamp from a queue without profiling", refuse_without_profiling);
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks

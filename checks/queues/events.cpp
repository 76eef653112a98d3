// User events, waiting and callbacks.

#include <deque>

#include "checks/gate.hpp"

namespace clkit::checks {
namespace {

constexpr std::size_t size = 256;

// A copy that a gate holds back.
struct HeldCopy {
    explicit HeldCopy(Run& run)
        : queue(run.context, run.device),
          bytes(random_bytes(run, size)),
          source(buffer_of(run, bytes)),
          target(buffer_of(run, Bytes(size))),
          gate(run) {
        queue.enqueueCopyBuffer(source, target, 0, 0, size, &gate.list, &event);
        flush_held(run, queue);
    }
    cl::CommandQueue queue;
    Bytes bytes;
    cl::Buffer source, target;
    cl::Event event;
    Gate gate;
};

struct Calls {
    std::atomic<int> count = 0;
    std::atomic<cl_int> status = CL_QUEUED;
    std::atomic<cl_event> event = nullptr;
};

// Never freed, since a faulty driver may call at any later time.
Calls& listen(cl::Event& event, cl_int status) {
    static auto* const all = new std::deque<Calls>;
    Calls& calls = all->emplace_back();
    const auto callback = [](cl_event source, cl_int reached, void* data) {
        auto& record = *static_cast<Calls*>(data);
        record.status = reached;
        record.event = source;
        ++record.count;
    };
    event.setCallback(status, callback, &calls);
    return calls;
}

void expect_one_call(Run& run, const Calls& calls, const cl::Event& event, cl_int status) {
    eventually([&] { return calls.count > 0; });
    pause_for(moment);
    run.expect_equal("the number of calls", calls.count.load(), 1);
    run.expect_equal<const void*>("the event that was passed", calls.event.load(), event());
    // Before OpenCL 2.0 the status may be the event's present one, which is later.
    if (calls.status > status || calls.status < CL_COMPLETE) {
        run.expect_equal("the status that was passed", calls.status.load(), status);
    }
}

void query_user_event(Run& run) {
    Gate gate(run);
    cl_event event = gate.event();
    const Query status = CLKIT_QUERY(clGetEventInfo, CL_EVENT_COMMAND_EXECUTION_STATUS, event);
    expect_answer<cl_int>(run, status, CL_SUBMITTED);
    expect_answer<cl_command_type>(run, CLKIT_QUERY(clGetEventInfo, CL_EVENT_COMMAND_TYPE, event), CL_COMMAND_USER);
    expect_answer<cl_command_queue>(run, CLKIT_QUERY(clGetEventInfo, CL_EVENT_COMMAND_QUEUE, event), nullptr);
    expect_answer<cl_context>(run, CLKIT_QUERY(clGetEventInfo, CL_EVENT_CONTEXT, event), run.context());
    gate.open();
    expect_answer<cl_int>(run, status, CL_COMPLETE);
    expect_refusal(run, "set the status again", CL_INVALID_OPERATION, [&] { gate.event.setStatus(CL_COMPLETE); });
}

void hold_back_data(Run& run) {
    const Bytes bytes = random_bytes(run, size), before = random_bytes(run, size);
    const cl::Buffer buffer = buffer_of(run, bytes);
    Bytes host = before;
    Gate gate(run);
    cl::Event event;
    run.queue.enqueueReadBuffer(buffer, CL_FALSE, 0, size, host.data(), &gate.list, &event);
    expect_held_back(run, run.queue, event);
    expect_bytes(run, "host memory before the read may start", host, before);
    gate.open();
    event.wait();
    expect_bytes(run, "host memory", host, bytes);
}

// No command waits for it: what a failed event does to its context is up to the driver.
void fail_user_event(Run& run) {
    cl::UserEvent event{cl::Context(run.device)};
    event.setStatus(-42);
    if (const cl_int status = status_of(event); status >= 0) run.fail("a negative status", std::to_string(status));
    expect_refusal(run, "wait for it", CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, [&] { event.wait(); });
}

void wait_for_all(Run& run) {
    for (const std::size_t late : {0, 1, 2}) {
        run.step(fmt::format("event {} of 3 is the last to complete", late + 1));
        std::deque<HeldCopy> copies;
        std::vector<cl::Event> events;
        for (std::size_t i = 0; i < 3; ++i) events.push_back(copies.emplace_back(run).event);
        for (std::size_t i = 0; i < 3; ++i) {
            if (i != late) copies[i].gate.open();
        }
        copies[late].gate.expect_to_block(run, "clWaitForEvents", [&] { cl::Event::waitForEvents(events); });
        for (const HeldCopy& copy : copies) {
            expect_complete(run, copy.event);
            expect_contents(run, "the copy", copy.target, copy.bytes);
        }
    }
}

void wait_for_user_event(Run& run) {
    Gate gate(run);
    gate.expect_to_block(run, "clWaitForEvents", [&] { gate.event.wait(); });
}

void obey_long_list(Run& run) {
    std::deque<Gate> gates;
    std::vector<cl::Event> list(40);
    for (auto& event : list) event = gates.emplace_back(run).event;
    const cl::Buffer a = buffer_of(run, Bytes(size)), b = buffer_of(run, Bytes(size));
    cl::Event event;
    run.queue.enqueueCopyBuffer(a, b, 0, 0, size, &list, &event);
    constexpr std::size_t last = 37;
    for (std::size_t i = 0; i < gates.size(); ++i) {
        if (i != last) gates[i].open();
    }
    expect_held_back(run, run.queue, event);
    gates[last].open();
    event.wait();
}

template <cl_int Status>
void call_back(Run& run) {
    HeldCopy copy(run);
    const Calls &first = listen(copy.event, Status), &second = listen(copy.event, Status);
    if (Status == CL_COMPLETE) {
        pause_for(moment);
        run.expect_equal("the calls while the command is held back", first.count + second.count, 0);
    }
    copy.gate.open();
    copy.queue.finish();
    expect_one_call(run, first, copy.event, Status);
    run.step("the second callback on the event");
    expect_one_call(run, second, copy.event, Status);
}

void call_back_late(Run& run) {
    HeldCopy copy(run);
    copy.gate.open();
    copy.event.wait();
    expect_one_call(run, listen(copy.event, CL_COMPLETE), copy.event, CL_COMPLETE);
}

void call_back_for_user_event(Run& run) {
    Gate gate(run);
    const Calls& calls = listen(gate.event, CL_COMPLETE);
    run.expect_equal("the calls before the status is set", calls.count.load(), 0);
    gate.open();
    expect_one_call(run, calls, gate.event, CL_COMPLETE);
}

void open_gate_from_callback(Run& run) {
    HeldCopy copy(run);
    const cl::UserEvent second_gate(run.context);
    const std::vector<cl::Event> waits{second_gate};
    Bytes host(size);
    cl::Event read;
    copy.queue.enqueueReadBuffer(copy.target, CL_FALSE, 0, size, host.data(), &waits, &read);
    flush_held(run, copy.queue);
    // The callback has a reference of its own: the read may end, and this check with it, before its call returns.
    const auto open = [](cl_event, cl_int, void* gate) {
        clSetUserEventStatus(static_cast<cl_event>(gate), CL_COMPLETE);
        clReleaseEvent(static_cast<cl_event>(gate));
    };
    succeed("clRetainEvent", clRetainEvent(second_gate()));
    copy.event.setCallback(CL_COMPLETE, open, second_gate());
    copy.gate.open();
    read.wait();
    expect_bytes(run, "what was read", host, copy.bytes);
}

void count_references(Run& run) {
    const Gate gate(run);
    cl_event event = gate.event();
    expect_counted(
        run, CLKIT_QUERY(clGetEventInfo, CL_EVENT_REFERENCE_COUNT, event), [&] { return clRetainEvent(event); },
        [&] { return clReleaseEvent(event); });
}

void add_checks(Registry& registry) {
    const auto add = [&](const std::string& name, const char* summary, void (*body)(Run&), int version = 0) {
        registry.add({.id = "events/" + name, .summary = summary, .needs = {.version = version}, .body = body});
    };
    add("user/status", "follow a user event through its life", query_user_event);
    add("user/holds_data_back", "look at the host's memory before and after a held read", hold_back_data);
    add("user/error", "give a user event a negative status", fail_user_event);
    add("wait/all", "clWaitForEvents on commands of three queues", wait_for_all);
    add("wait/user_event", "clWaitForEvents on a user event", wait_for_user_event);
    add("wait_list/long", "a wait list of 40 events", obey_long_list);
    add("callback/complete", "two callbacks for CL_COMPLETE", call_back<CL_COMPLETE>);
    add("callback/running", "two callbacks for CL_RUNNING", call_back<CL_RUNNING>, 120);
    add("callback/submitted", "two callbacks for CL_SUBMITTED", call_back<CL_SUBMITTED>, 120);
    add("callback/late", "a callback on an event that is already complete", call_back_late);
    add("callback/user_event", "a callback on a user event", call_back_for_user_event);
    add("callback/opens_gate", "a callback completes the user event that a read waits for", open_gate_from_callback);
    add("reference_count", "retain and release an event", count_references);
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks

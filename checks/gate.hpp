#pragma once

#include <atomic>

#include "checks/api.hpp"

namespace clkit::checks {

// Long enough for a command that wrongly does not wait to show it. A busy machine can only hide that fault.
inline constexpr double moment = 0.01;

// Long enough for a call that does not wait to return, even on a busy machine.
inline constexpr double patience = 3;

// A user event that holds commands back. It opens when a check fails too, so that nothing waits for ever.
class Gate {
public:
    explicit Gate(const Run& run) : event(run.context) {}
    Gate(const Gate&) = delete;
    Gate& operator=(const Gate&) = delete;
    ~Gate() {
        if (!is_open_) clSetUserEventStatus(event(), CL_COMPLETE);
    }

    cl::UserEvent event;
    const std::vector<cl::Event> list{event};

    void open() {
        if (!is_open_.exchange(true)) event.setStatus(CL_COMPLETE);
    }

    // Tells whether `call` returned only after another thread, tired of waiting, had opened the gate.
    bool blocks(const std::function<void()>& call, double seconds = 2 * moment);

    void expect_to_block(Run& run, std::string_view name, const std::function<void()>& call) {
        if (!blocks(call))
            run.fail(fmt::format("{} returns when its work is done", name), "it returned before that began");
    }

private:
    std::atomic<bool> is_open_ = false;
};

inline cl_int status_of(const cl::Event& event) { return event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(); }

inline void expect_complete(Run& run, const cl::Event& event) {
    run.expect_equal("the event's status", status_of(event), CL_COMPLETE);
}

// Flushes a queue that a gate holds back. Oclgrind would not return, which queues/flush/returns reports.
inline void flush_held(const Run& run, const cl::CommandQueue& queue) {
    if (!run.info.is_simulator()) queue.flush();
}

inline void expect_held_back(Run& run, const cl::CommandQueue& queue, const cl::Event& event) {
    flush_held(run, queue);
    pause_for(moment);
    if (const cl_int status = status_of(event); status <= CL_COMPLETE) {
        run.fail("the command is not complete, since what it waits for is not", fmt::format("the status {}", status));
    }
}

// Enqueues one command with these events, without blocking.
using Command = std::function<void(const std::vector<cl::Event>* wait_for, cl::Event* done)>;

// Runs a command to its end, in one of two ways: with no events, or held back by a gate, which it must wait for, and
// with an event of its own, which must be of `type`.
void carry_out(Run& run, bool with_events, cl_command_type type, const Command& command);

}  // namespace clkit::checks

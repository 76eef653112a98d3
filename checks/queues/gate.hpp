#pragma once

#include <atomic>
#include <thread>

#include "checks/api.hpp"

namespace clkit::checks {

// Long enough for a command that wrongly does not wait to show it. A busy machine can only hide that fault.
inline constexpr double moment = 0.01;

// A user event that holds commands back. It opens when a check fails too, so that nothing waits for ever.
class Gate {
public:
    explicit Gate(const Run& run) : event(run.context) {}
    Gate(const Gate&) = delete;
    Gate& operator=(const Gate&) = delete;
    ~Gate() {
        opener_ = {};
        if (!is_open_) clSetUserEventStatus(event(), CL_COMPLETE);
    }

    cl::UserEvent event;
    const std::vector<cl::Event> list{event};

    void open() {
        is_open_ = true;
        event.setStatus(CL_COMPLETE);
    }

    // Has another thread open the gate after a while, and tells whether `call` returned only after that.
    bool blocks(const std::function<void()>& call, double seconds = 2 * moment) {
        opener_ = std::jthread([this, seconds](const std::stop_token& stop) {
            for (int pauses = 0; pauses * moment < seconds && !stop.stop_requested(); ++pauses) pause_for(moment);
            is_open_ = true;
            clSetUserEventStatus(event(), CL_COMPLETE);
        });
        call();
        const bool was_open = is_open_;
        opener_ = {};
        return was_open;
    }

    void expect_to_block(Run& run, std::string_view name, const std::function<void()>& call) {
        if (!blocks(call))
            run.fail(fmt::format("{} returns when its work is done", name), "it returned before that began");
    }

private:
    std::atomic<bool> is_open_ = false;
    std::jthread opener_;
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

}  // namespace clkit::checks

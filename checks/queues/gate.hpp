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
        if (opener_.joinable()) opener_.join();
        if (!is_open_) clSetUserEventStatus(event(), CL_COMPLETE);
    }

    cl::UserEvent event;
    const std::vector<cl::Event> list{event};

    void open() {
        is_open_ = true;
        event.setStatus(CL_COMPLETE);
    }

    // `call` must not return until another thread has opened the gate.
    void expect_to_block(Run& run, std::string_view name, const std::function<void()>& call) {
        opener_ = std::thread([this] {
            pause_for(2 * moment);
            is_open_ = true;
            clSetUserEventStatus(event(), CL_COMPLETE);
        });
        call();
        if (!is_open_) run.fail(fmt::format("{} returns when its work is done", name), "it returned before that began");
    }

private:
    std::atomic<bool> is_open_ = false;
    std::thread opener_;
};

inline cl_int status_of(const cl::Event& event) { return event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(); }

inline void expect_complete(Run& run, const cl::Event& event) {
    run.expect_equal("the event's status", status_of(event), CL_COMPLETE);
}

inline void expect_held_back(Run& run, const cl::CommandQueue& queue, const cl::Event& event) {
    queue.flush();
    pause_for(moment);
    if (const cl_int status = status_of(event); status <= CL_COMPLETE) {
        run.fail("the command is not complete, since what it waits for is not", fmt::format("the status {}", status));
    }
}

}  // namespace clkit::checks

#include "checks/gate.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace clkit::checks {

bool Gate::blocks(const std::function<void()>& call, double seconds) {
    std::jthread opener([&](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, stop, std::chrono::duration<double>(seconds),
                                               [] { return false; });
        if (!stop.stop_requested() && !is_open_.exchange(true)) clSetUserEventStatus(event(), CL_COMPLETE);
    });
    call();
    opener = {};
    return is_open_;
}

void carry_out(Run& run, bool with_events, cl_command_type type, const Command& command) {
    if (!with_events) {
        command(nullptr, nullptr);
        run.queue.finish();
        return;
    }
    Gate gate(run);
    cl::Event done;
    // NVIDIA fills a 3D image within the call that enqueues it.
    if (gate.blocks([&] { command(&gate.list, &done); }, patience)) {
        run.warn("enqueuing returns while a user event holds the command back", "it waited for the event");
        done.wait();
        return;
    }
    pause_for(0.001);
    const cl_int status = status_of(done);
    gate.open();
    done.wait();
    if (status == CL_COMPLETE)
        run.fail("the command waits for the user event in its wait list", "it was complete before");
    run.expect_equal("CL_EVENT_COMMAND_TYPE", done.getInfo<CL_EVENT_COMMAND_TYPE>(), type);
}

}  // namespace clkit::checks

#include "checks/gate.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "checks/api.hpp"

namespace clkit::checks {

namespace {

// Tells whether `call` had to be freed by opening the gate. NVIDIA fills a 3D image within the call that enqueues it.
bool blocks_on(cl::UserEvent& gate, const std::function<void()>& call) {
    bool was_opened = false;
    {
        const std::jthread watchdog([&](const std::stop_token& stop) {
            std::mutex mutex;
            std::unique_lock lock(mutex);
            std::condition_variable_any().wait_for(lock, stop, std::chrono::seconds(3), [] { return false; });
            was_opened = !stop.stop_requested();
            if (was_opened) clSetUserEventStatus(gate(), CL_COMPLETE);
        });
        call();
    }
    return was_opened;
}

}  // namespace

void carry_out(Run& run, bool with_events, cl_command_type type, const Command& command) {
    if (!with_events) {
        command(nullptr, nullptr);
        run.queue.finish();
        return;
    }
    cl::UserEvent gate(run.context);
    const std::vector<cl::Event> wait_for{gate};
    cl::Event done;
    if (blocks_on(gate, [&] { command(&wait_for, &done); })) {
        run.warn("enqueuing returns while a user event holds the command back", "it waited for the event");
        done.wait();
        return;
    }
    pause_for(0.001);
    const cl_int status = done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
    gate.setStatus(CL_COMPLETE);
    done.wait();
    if (status == CL_COMPLETE)
        run.fail("the command waits for the user event in its wait list", "it was complete before");
    run.expect_equal("CL_EVENT_COMMAND_TYPE", done.getInfo<CL_EVENT_COMMAND_TYPE>(), type);
}

}  // namespace clkit::checks

#include "checks/gate.hpp"

#include "checks/api.hpp"

namespace clkit::checks {

void carry_out(Run& run, bool with_events, cl_command_type type, const Command& command) {
    if (!with_events) {
        command(nullptr, nullptr);
        run.queue.finish();
        return;
    }
    cl::UserEvent gate(run.context);
    const std::vector<cl::Event> wait_for{gate};
    cl::Event done;
    command(&wait_for, &done);
    pause_for(0.001);
    const cl_int status = done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
    gate.setStatus(CL_COMPLETE);
    done.wait();
    if (status == CL_COMPLETE)
        run.fail("the command waits for the user event in its wait list", "it was complete before");
    run.expect_equal("CL_EVENT_COMMAND_TYPE", done.getInfo<CL_EVENT_COMMAND_TYPE>(), type);
}

}  // namespace clkit::checks

// A loader layer for a device that starts well and fails under load, long after its first result was verified.

#include "faults/layer.hpp"

namespace {

// With "once" it drops one launch of the workload, and with "for_good" every launch from then on.
bool stays_down = false;

bool is_audit(cl_kernel kernel) {
    char name[64] = "";
    driver.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, nullptr);
    return std::string_view(name) == "audit";
}

}  // namespace

void plant_faults(cl_icd_dispatch& calls, std::string_view fault) {
    stays_down = fault == "for_good";
    calls.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, auto... rest) -> cl_int {
        static int audits = 0;
        constexpr int healthy_audits = 20;
        if (stays_down ? audits >= healthy_audits : audits == healthy_audits && !is_audit(kernel)) return CL_SUCCESS;
        if (is_audit(kernel)) ++audits;
        return driver.clEnqueueNDRangeKernel(queue, kernel, rest...);
    };
}

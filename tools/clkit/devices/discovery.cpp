#include "devices/discovery.hpp"

#include "support/workers.hpp"

namespace clkit {

Discovery discover_devices(double deadline) {
    Discovery found;
    const auto result = run_job(
        {.worker = "devices", .deadline = deadline, .on_message = [&](const Json& message, double& /*deadline*/) {
             message.at("devices").get_to(found.devices);
             message.at("problems").get_to(found.problems);
         }});
    if (result.finished) return found;
    if (lacks_library(result.ending)) {
        throw NoDevice("the OpenCL loader is missing or broken: {}\nRun `clkit doctor` for the fix",
                       result.ending.last_words());
    }
    throw Failure("while listing the devices, {}\nRun `clkit doctor` to find the driver at fault", result.failure());
}

}  // namespace clkit

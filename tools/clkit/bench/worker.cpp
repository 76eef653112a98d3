#include <clkit/worker.hpp>

#include "bench/tasks/task.hpp"

namespace clkit::bench {
namespace {

Json measure(Target& target, const std::string& name, bool is_quick) {
    try {
        Rig rig(target, is_quick);
        const Task task = make_task(name, rig);
        const auto times = rig.time(task.launch, rig.is_quick ? 3 : 25, 0.5);
        task.verify();
        return {
            {"size", task.size},   {"amount", task.work.amount},    {"noun", task.work.noun},       {"times", times},
            {"bytes", task.bytes}, {"operations", task.operations}, {"arithmetic", task.arithmetic}};
    } catch (...) {
        // A size that does not fit is no more the device's fault than a feature that it lacks.
        const Error error = current_error();
        return {{"status", error.exit == Exit::failed ? "failed" : "unsupported"}, {"reason", error.what()}};
    }
}

// Answers each name with one message, in order.
void measure_all(const Json& request) {
    Target target(requested_device(request.at("device")));
    for (const Json& name : request.at("names")) report(measure(target, name, request.at("quick")));
}

}  // namespace
}  // namespace clkit::bench

int main() { clkit::serve(clkit::bench::measure_all); }

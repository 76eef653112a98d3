#pragma once

#include <clkit/workload.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace clkit::bench {

// One operation, with its inputs on the device, ready to be run any number of times.
struct Task {
    std::string size;
    Work work;

    // What bounds it: the fewest bytes that it can move, and its arithmetic, with the name of that ceiling.
    double bytes = 0;
    double operations = 0;
    std::string arithmetic;

    std::vector<cl::Buffer> results;
    std::function<void()> launch, verify;
};

// A Workbench that knows how large problems should be on its device.
class Rig : public Workbench {
public:
    Rig(Target& chosen, bool quick) : Workbench(chosen), is_quick(quick || chosen.info.is_simulator()) {}

    const bool is_quick;

    // The length of an array of 32-bit values that is far larger than the caches, yet fits many times over. It is a
    // power of two, and depends only on what the device says of itself, so that two runs can be compared.
    [[nodiscard]] std::size_t array_length(std::size_t most = 1 << 27) const;

    // The seconds of one launch, after a warm-up.
    double try_out(const std::function<void()>& launch) { return std::ranges::min(time(launch, 3, 0.1)); }

    // The task with the highest rate. Each is verified.
    Task fastest(const std::vector<Task>& candidates);
};

// Throws Unsupported if the device lacks what the task needs. The task must not outlive the rig.
Task make_task(std::string_view name, Rig& rig);

// Its parts. Each takes the names of one kind.
Task arithmetic_task(std::string_view name, Rig& rig);
Task memory_task(std::string_view name, Rig& rig);
Task workload_task(std::string_view name, Rig& rig);

}  // namespace clkit::bench

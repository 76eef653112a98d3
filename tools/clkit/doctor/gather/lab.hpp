#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "doctor/facts.hpp"

namespace clkit::doctor {

// What the probe is to try.
struct Setup {
    std::string role = "loader";  // or driver, layer, new-layer
    std::string library;
    std::string kernels = "none";  // or all, or PLATFORM:DEVICE
    Changes changes;
    std::optional<Strings> drivers;  // for a loader: these, in place of the ones that are installed
};

// Runs probes, from several threads at once. All that they write goes to a temporary folder, which it removes.
class Lab {
public:
    // `patience` is the seconds that one call may take.
    Lab(const Machine& machine, double patience);
    Lab(const Lab&) = delete;
    Lab& operator=(const Lab&) = delete;
    ~Lab();

    Trial run(const Setup& setup);

    // Empty if there is nowhere to make one.
    std::string new_folder();

private:
    Changes environment_for(const Setup& setup);
    double deadline_for(const std::string& step);

    Variables variables_;
    double patience_;
    std::string folder_;
    std::atomic<unsigned> folders_made_ = 0;
    std::mutex mutex_;
    Strings hung_steps_;
};

// Runs the tasks side by side, whatever the number of cores, so that drivers that hang all use up the same seconds.
using Tasks = std::vector<std::function<void()>>;
void run_all(const Tasks& tasks);

}  // namespace clkit::doctor

#pragma once

#include <clkit/device_info.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "compile/diagnostics.hpp"
#include "compile/recipe.hpp"

namespace clkit::compile {

struct KernelLimits {
    std::string name;
    std::uint64_t largest_group = 0;
    std::uint64_t preferred_multiple = 0;
    std::uint64_t local_memory = 0;
    std::uint64_t private_memory = 0;
};

// One file on one device.
struct Build {
    enum class Status { passed, failed, crash, timeout, unsupported };

    Status status = Status::passed;
    std::string log;                      // as the driver wrote it
    std::vector<Diagnostic> diagnostics;  // has an error unless the build passed or is unsupported
    std::vector<std::string> lacks;       // features that the file uses and the device does not offer
    std::vector<KernelLimits> kernels;
    double seconds = 0;
};

struct DeviceBuilds {
    DeviceInfo device;
    std::vector<Build> builds;  // one for each file
};

// Builds the files in a worker, and in a new one after each crash or hang. `deadline` is for each file.
std::vector<Build> build_on(const DeviceInfo& device, std::span<const SourceFile> files, const Recipe& recipe,
                            double deadline);

}  // namespace clkit::compile

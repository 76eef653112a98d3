#pragma once

#include <clkit/device_info.hpp>

#include <span>
#include <string>
#include <vector>

namespace clkit {

// What the command knows of a check. The checks themselves live in the worker.
struct CheckEntry {
    std::string id;
    std::string summary;
    std::string needs;
    std::string batch;
    std::vector<std::string> lacks;  // for each of the devices, the needs that it does not advertise
};

struct CheckCatalogue {
    std::vector<CheckEntry> checks;
    std::vector<std::vector<std::string>> untested;  // for each of the devices
};

CheckCatalogue load_checks(std::span<const DeviceInfo> devices);

// The checks that the values of --filter select. Throws a UsageError for a pattern that fits none.
std::vector<CheckEntry> select_checks(const std::vector<CheckEntry>& checks, std::span<const std::string> filters);

}  // namespace clkit

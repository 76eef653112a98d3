#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "check/report.hpp"

namespace clkit {

// A line of checks/known.txt or of a --known file: "id pattern | driver pattern | reason". Only the first is needed.
struct KnownCase {
    std::string id;
    std::string driver;  // found anywhere in the platform's name, the driver's version and the device's name
    std::string reason;
};

// Throws a UsageError that names `origin` and the line.
std::vector<KnownCase> parse_known(std::string_view text, const std::string& origin);

std::vector<KnownCase> built_in_known();

// Whether the check is listed for this device with a reason that starts with "hangs".
bool is_known_to_hang(const DeviceInfo& device, std::string_view id, const std::vector<KnownCase>& cases);

// Turns the faults that are listed into `known`.
void mark_known(DeviceReport& device, const std::vector<KnownCase>& cases);

}  // namespace clkit

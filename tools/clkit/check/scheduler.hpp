#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <span>

#include "check/catalogue.hpp"
#include "check/report.hpp"

namespace clkit {

struct Schedule {
    double seconds_per_check = 20;  // simulators get more
    unsigned jobs = 0;              // workers at once; 0 for one to a core
    std::uint64_t most_allocation = std::uint64_t{1} << 31;
    double stop_at = std::numeric_limits<double>::infinity();  // by now(): what is unfinished then is `not_run`

    // Such a check still runs, but is not waited for long, and its hang does not count towards the three.
    std::function<bool(const std::string& id)> is_known_to_hang;

    std::function<void(std::size_t done, std::string_view id)> on_progress;

    // If set, each check runs alone, and this is given its calls as C, piece by piece.
    std::function<void(const std::string& id, std::string_view code, bool tentative)> on_code;
};

// Runs checks in workers, so that a crash or a hang costs one check. `position` is the device's in CheckEntry::lacks.
std::vector<CheckResult> run_checks(const DeviceInfo& device, std::size_t position, std::span<const CheckEntry> checks,
                                    const Schedule& schedule);

}  // namespace clkit

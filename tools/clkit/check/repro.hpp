#pragma once

#include <string>

#include "check/scheduler.hpp"

namespace clkit {

// Makes the folder, or throws a UsageError.
void prepare_repro_folder(const std::string& folder);

// Runs the failing checks again, each alone, and writes their calls as C programs. Sets CheckResult::repro.
// `position` and `schedule` are as for run_checks.
void write_repros(CheckReport& report, std::size_t position, std::span<const CheckEntry> checks, Schedule schedule,
                  const std::string& folder);

}  // namespace clkit

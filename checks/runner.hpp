#pragma once

// The side of the registry that fronts see: the check worker and the Catch2 tests.

#include <span>

#include "checks/check.hpp"

namespace clkit::checks {

// Every check, in the order of their ids.
const std::vector<Check>& all_checks();

// "fp64, cl_khr_fp16, OpenCL C 2.0": all that a check needs, and the part of it that a device lacks.
std::string describe(const Needs& needs);
std::string missing(const Needs& needs, const DeviceInfo& device);

// The features and extensions that a device advertises and no check uses.
std::vector<std::string> untested(const DeviceInfo& device);

// What Run::hand_over throws.
struct HandOver {
    std::string bytes;
};

// Runs checks on one device, in this process.
class Runner {
public:
    explicit Runner(const DeviceInfo& device, std::function<void(const std::string&)> on_step = {});

    void limit_allocations(std::uint64_t bytes) { run_.most_allocation = bytes; }

    // Announces checks of one batch that are about to run. The first of them builds the program for all.
    void share_program(std::span<const Check* const> checks);

    // Lets only a HandOver escape.
    Outcome execute(const Check& check, std::optional<std::string> handed_over = {});

private:
    void prepare(const Check& check);

    Run run_;
    std::vector<const Check*> sharing_;
};

}  // namespace clkit::checks

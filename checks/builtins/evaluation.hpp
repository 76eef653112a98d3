#pragma once

#include "checks/builtins/operation.hpp"
#include "checks/check.hpp"

namespace clkit::checks {

// The cases of the kernel in operations.cl, one for each form at each width, numbered from `first_case`.
std::string kernel_cases(const Operation& operation, unsigned first_case);

// Makes every call on the device, and fails the check unless every result is as the references expect.
void evaluate(Run& run, const Operation& operation, unsigned first_case, const Rows& rows);

}  // namespace clkit::checks

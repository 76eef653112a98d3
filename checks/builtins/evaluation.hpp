#pragma once

#include "checks/builtins/operation.hpp"
#include "checks/check.hpp"

namespace clkit::checks {

// The body of an OPERATION in operations.cl: a case for each form at each width.
std::string cases_of(const Operation& operation);

// Makes every call on the device, and fails the check unless every result is as the references expect.
void evaluate(Run& run, const Operation& operation, unsigned number, const Inputs& inputs);

}  // namespace clkit::checks

#pragma once

#include "checks/builtins/operation.hpp"

namespace clkit::checks {

// The arguments on which a math function is tried, a set for each of its checks. Everyday ones lie from `low` to
// `high`.
std::vector<Inputs> math_inputs(std::string_view name, const Types& types, Real low, Real high);

}  // namespace clkit::checks

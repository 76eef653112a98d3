#pragma once

// The functions of OpenCL C that <cmath> lacks, with the special values that the specification gives them.

#include <numbers>

#include "checks/builtins/types.hpp"

namespace clkit::checks {

inline constexpr Real pi = std::numbers::pi_v<Real>;

Real sin_pi(Real x);
Real cos_pi(Real x);
Real power_of_positive(Real x, Real y);
Real nth_root(Real x, Real n);
Real next_after(const Type& type, Real x, Real y);
Real fraction(const Type& type, Real x);
Real by_magnitude(Real x, Real y, bool larger);

// The low seven bits of the quotient that remainder() takes, with its sign.
int low_quotient(Real x, Real y);

int gamma_sign(Real x);

}  // namespace clkit::checks

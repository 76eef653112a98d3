#pragma once

// The functions of OpenCL C that <cmath> lacks, or that some C library gets wrong, with the special values that the
// specification gives them.

#include <numbers>

#include "checks/builtins/types.hpp"

namespace clkit::checks {

inline constexpr Real pi = std::numbers::pi_v<Real>;

// Beyond this the host's sine is no reference. MinGW's is the x87 instruction, which knows only 66 bits of pi.
#ifdef __MINGW32__
inline constexpr Real largest_angle = 128;
#else
inline constexpr Real largest_angle = infinity;
#endif

Real inverse_cosh(Real x);
Real gamma_function(Real x);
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

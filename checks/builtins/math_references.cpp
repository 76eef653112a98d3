#include "checks/builtins/math_references.hpp"

#include <cmath>

namespace clkit::checks {

Real inverse_cosh(Real x) { return x >= 1 && x < 2 ? std::log1p(x - 1 + std::sqrt((x - 1) * (x + 1))) : std::acosh(x); }

Real gamma_function(Real x) {
    if (x < 0 && x == std::floor(x)) return not_a_number;
    return x < -1000 ? 0 : std::tgamma(x);
}

// The reductions are exact, so a large argument loses nothing.
Real sin_pi(Real x) {
    Real reduced = std::remainder(x, Real{2});
    if (std::abs(reduced) > 0.5L) reduced = std::copysign(Real{1}, reduced) - reduced;
    return reduced == 0 ? std::copysign(Real{0}, x) : std::sin(pi * reduced);
}

Real cos_pi(Real x) { return std::sin(pi * (0.5L - std::abs(std::remainder(x, Real{2})))); }

Real power_of_positive(Real x, Real y) {
    const bool indeterminate = (y == 0 && (x == 0 || std::isinf(x))) || (x == 1 && std::isinf(y));
    return x < 0 || std::isnan(x) || std::isnan(y) || indeterminate ? not_a_number : std::pow(std::abs(x), y);
}

Real nth_root(Real x, Real n) {
    const bool odd = std::fmod(n, Real{2}) != 0;
    if (n == 0 || (x < 0 && !odd)) return not_a_number;
    Real root = std::pow(std::abs(x), 1 / n);
    // One step of Newton's method removes what the rounding of 1 / n did.
    const Real power = std::pow(root, n);
    if (std::isnormal(power)) root -= root * (power / std::abs(x) - 1) / n;
    return odd ? std::copysign(root, x) : root;
}

Real next_after(const Type& type, Real x, Real y) {
    if (std::isnan(x) || std::isnan(y)) return not_a_number;
    if (x == y) return y;
    if (x == 0) return std::copysign(type.value(1), y);
    return type.value((x < y) == (x > 0) ? type.encode(x) + 1 : type.encode(x) - 1);
}

Real fraction(const Type& type, Real x) {
    if (std::isnan(x)) return x;
    if (x == 0 || std::isinf(x)) return std::copysign(Real{0}, x);
    return std::fmin(type.fused(x, 1, -std::floor(x)), 1 - type.epsilon() / 2);
}

Real by_magnitude(Real x, Real y, bool larger) {
    if (std::abs(x) > std::abs(y)) return larger ? x : y;
    if (std::abs(y) > std::abs(x)) return larger ? y : x;
    return larger ? std::fmax(x, y) : std::fmin(x, y);
}

// std::remquo promises only three bits.
int low_quotient(Real x, Real y) {
    if (!std::isfinite(x) || !std::isfinite(y) || y == 0) return 0;
    const Real reduced = std::fmod(x, 128 * y);
    return static_cast<int>(std::rint(reduced / y - std::remainder(reduced, y) / y));
}

int gamma_sign(Real x) {
    if (x > 0) return 1;
    return x == std::floor(x) ? 0 : sin_pi(x) > 0 ? 1 : -1;
}

}  // namespace clkit::checks

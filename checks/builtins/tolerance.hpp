#pragma once

// Whether a result is as expected, by the rules of "OpenCL Numerical Compliance" in the OpenCL C specification.

#include "checks/builtins/operation.hpp"

namespace clkit {
class Target;
}

namespace clkit::checks {

// What a device promises about its real types.
class Arithmetic {
public:
    explicit Arithmetic(const Target& target);

    // False for a subnormal, an infinity or a NaN on a device that does not have them.
    [[nodiscard]] bool handles(const Type& type, Real value) const;

    [[nodiscard]] bool accepts(const Type& type, Bits actual, const Expected& expected) const;

private:
    [[nodiscard]] bool has(const Type& type, std::uint64_t capability) const;

    std::uint64_t half_ = 0, stored_half_ = 0, float_ = 0;
};

std::string describe(const Type& type, const Expected& expected);
std::string describe(const Type& type, Bits actual, const Expected& expected);

}  // namespace clkit::checks

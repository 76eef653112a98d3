#include "checks/builtins/tolerance.hpp"

#include <clkit/target.hpp>

#include <cmath>

namespace clkit::checks {
namespace {

bool is_bounded(const Expected& expected) { return expected.ulps > 0 || expected.absolute > 0; }

// An infinity counts as the value that would follow the largest, so a result may overflow within its bound.
Real error_of(const Type& type, Real actual, Real expected) {
    if (!std::isinf(actual)) return std::abs(actual - expected);
    const Real outwards = actual > 0 ? expected : -expected;
    return std::max(Real{0}, type.largest() - outwards + type.ulp_at(type.largest()));
}

}  // namespace

Arithmetic::Arithmetic(const Target& target) : float_(target.device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>()) {
    if (target.offers(Feature::fp16)) half_ = target.device.getInfo<CL_DEVICE_HALF_FP_CONFIG>();
    stored_half_ = target.info.embedded_profile ? float_ & ~CL_FP_DENORM : ~std::uint64_t{0};
}

bool Arithmetic::has(const Type& type, std::uint64_t capability) const {
    if (&type == &double_type) return true;
    return ((&type == &float_type ? float_ : &type == &half_type ? half_ : stored_half_) & capability) != 0;
}

bool Arithmetic::handles(const Type& type, Real value) const {
    if (!type.is_real()) return true;
    return std::isfinite(value) ? has(type, CL_FP_DENORM) || !type.is_subnormal(value) : has(type, CL_FP_INF_NAN);
}

bool Arithmetic::accepts(const Type& type, Bits actual, const Expected& expected) const {
    if (expected.kind == Expected::Kind::bits) {
        const Bits mask = expected.mask & type.mask();
        if (((actual ^ expected.bits) & mask) == 0 || ((actual ^ expected.other_bits) & mask) == 0) return true;
        if (!type.is_real()) return false;
        // A copy need not keep a NaN's payload, or a subnormal where there are none.
        const Real wanted = type.value(type.wrap(expected.bits));
        return !handles(type, wanted) || (std::isnan(wanted) && std::isnan(type.value(actual)));
    }

    const Real got = type.value(actual), wanted = expected.value;
    if (got == wanted) return got != 0 || !expected.signed_zero || std::signbit(got) == std::signbit(wanted);
    if (std::isnan(wanted) && std::isnan(got)) return true;
    if (!has(type, CL_FP_INF_NAN) && !(std::abs(wanted) <= type.largest())) return true;
    if (std::isnan(got) || !std::isfinite(wanted)) return false;

    const bool rounds_to_nearest = has(type, CL_FP_ROUND_TO_NEAREST);
    if (!rounds_to_nearest && std::abs(wanted) > type.largest() && got == std::copysign(type.largest(), wanted)) {
        return true;
    }
    const Real ulp = type.ulp_at(wanted);
    const Real reference_error = 4 * std::numeric_limits<Real>::epsilon() * std::abs(wanted);
    const Real bound = expected.absolute + expected.ulps * ulp + reference_error;
    if (got == 0 && !has(type, CL_FP_DENORM) && std::abs(wanted) - bound < type.smallest_normal()) return true;
    if (is_bounded(expected)) return error_of(type, got, wanted) <= bound || got == type.round(wanted);
    return actual == type.encode(wanted) || (!rounds_to_nearest && std::abs(got - wanted) <= ulp);
}

std::string describe(const Type& type, const Expected& expected) {
    if (expected.kind == Expected::Kind::bits) {
        std::string text = type.text(type.wrap(expected.bits));
        if (expected.other_bits != expected.bits) text += " or " + type.text(type.wrap(expected.other_bits));
        return expected.mask == ~Bits{0} ? text : text + fmt::format(" in the bits {:#x}", expected.mask);
    }
    if (!is_bounded(expected) || !std::isfinite(expected.value)) return type.text(type.encode(expected.value));
    const std::string value = fmt::format("{:.{}g}", expected.value, type.digits / 3 + 2);
    if (expected.absolute == 0) return fmt::format("{} within {} ULP", value, expected.ulps);
    return fmt::format("{} +/- {:.3g}", value, expected.absolute + expected.ulps * type.ulp_at(expected.value));
}

std::string describe(const Type& type, Bits actual, const Expected& expected) {
    const Real got = type.value(actual);
    if (expected.ulps == 0 || got == expected.value || !std::isfinite(got - expected.value)) return type.text(actual);
    return fmt::format("{}, {:.3g} ULP off", type.text(actual),
                       std::abs(got - expected.value) / type.ulp_at(expected.value));
}

}  // namespace clkit::checks

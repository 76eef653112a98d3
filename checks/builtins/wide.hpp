#pragma once

#include "checks/builtins/types.hpp"

namespace clkit::checks {

// An integer of 128 bits in two's complement, in which no sum or product of two values overflows.
struct Wide {
    Bits high = 0, low = 0;

    static Wide of(const Type& type, Bits bits) { return {type.is_signed && bits >> 63 != 0 ? ~Bits{0} : 0, bits}; }

    [[nodiscard]] bool is_negative() const { return high >> 63 != 0; }
    [[nodiscard]] bool fits(const Type& type) const { return *this == of(type, type.wrap(low)); }
    [[nodiscard]] Bits saturated(const Type& type) const {
        return fits(type) ? low : is_negative() ? type.lowest() : type.highest();
    }

    // The 64 bits from `position` up, for a position from 1 to 64.
    [[nodiscard]] Bits from_bit(unsigned position) const {
        return position == 64 ? high : low >> position | high << (64 - position);
    }

    friend bool operator==(Wide, Wide) = default;
    friend Wide operator+(Wide a, Wide b) { return {a.high + b.high + (a.low + b.low < a.low ? 1 : 0), a.low + b.low}; }
    friend Wide operator-(Wide a, Wide b) { return a + Wide{~b.high, ~b.low} + Wide{0, 1}; }
    friend Wide operator*(Wide a, Wide b) {
        constexpr Bits half = 0xFFFFFFFF;
        const auto shifted = [](Bits middle) { return Wide{middle >> 32, middle << 32}; };
        return Wide{a.high * b.low + a.low * b.high + (a.low >> 32) * (b.low >> 32), (a.low & half) * (b.low & half)} +
               shifted((a.low >> 32) * (b.low & half)) + shifted((a.low & half) * (b.low >> 32));
    }
};

}  // namespace clkit::checks

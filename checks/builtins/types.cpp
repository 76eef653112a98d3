#include "checks/builtins/types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace clkit::checks {
namespace {

constexpr Bits half_sign = 0x8000, half_infinity = 0x7C00, half_nan = 0x7E00;

Real half_value(Bits bits) {
    const Bits magnitude = bits & ~half_sign;
    const int exponent = static_cast<int>(magnitude >> 10);
    const auto significand = static_cast<double>((bits & 0x3FF) + (exponent > 0 ? 0x400 : 0));
    Real result = std::ldexp(significand, std::max(exponent, 1) - 25);
    if (magnitude >= half_infinity) result = magnitude == half_infinity ? infinity : not_a_number;
    return (bits & half_sign) != 0 ? -result : result;
}

Bits half_bits(Real number) {
    if (std::isnan(number)) return half_nan;
    const Bits sign = std::signbit(number) ? half_sign : 0;
    const Real magnitude = std::abs(half_type.round(number));
    if (std::isinf(magnitude)) return sign | half_infinity;
    const int exponent = std::max(std::ilogb(magnitude), -14);
    return sign | ((static_cast<Bits>(exponent + 14) << 10) + static_cast<Bits>(std::ldexp(magnitude, 10 - exponent)));
}

// Where the low bytes of a Bits lie.
std::size_t low_end(unsigned size) { return std::endian::native == std::endian::little ? 0 : sizeof(Bits) - size; }

}  // namespace

Real round_to_integer(Real value, Rounding mode) {
    switch (mode) {
        case Rounding::to_even: return std::rint(value);
        case Rounding::to_zero: return std::trunc(value);
        case Rounding::up: return std::ceil(value);
        case Rounding::down: return std::floor(value);
    }
    return value;
}

Bits Type::wrap(Bits bits) const {
    return is_signed && !is_real() && (bits & top_bit()) != 0 ? bits | ~mask() : bits & mask();
}

Bits Type::load(const void* memory) const {
    Bits bits = 0;
    std::memcpy(reinterpret_cast<char*>(&bits) + low_end(size), memory, size);
    return wrap(bits);
}

void Type::store(void* memory, Bits bits) const {
    std::memcpy(memory, reinterpret_cast<const char*>(&bits) + low_end(size), size);
}

Real Type::value(Bits bits) const {
    if (!is_real()) return is_signed ? static_cast<Real>(static_cast<std::int64_t>(bits)) : static_cast<Real>(bits);
    if (size == 2) return half_value(bits);
    return size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
}

Bits Type::encode(Real number) const {
    if (!is_real()) return number < 0 ? static_cast<std::int64_t>(number) : static_cast<Bits>(number);
    if (size == 2) return half_bits(number);
    if (size == 4) return std::bit_cast<std::uint32_t>(static_cast<float>(number));
    return std::bit_cast<Bits>(static_cast<double>(number));
}

bool Type::less(Bits a, Bits b) const {
    if (is_real()) return value(a) < value(b);
    return is_signed ? static_cast<std::int64_t>(a) < static_cast<std::int64_t>(b) : a < b;
}

std::string Type::text(Bits bits) const {
    if (!is_real())
        return is_signed ? std::to_string(static_cast<std::int64_t>(wrap(bits))) : std::to_string(wrap(bits));
    const Real number = value(bits);
    return size == 8 ? fmt::format("{}", static_cast<double>(number)) : fmt::format("{}", static_cast<float>(number));
}

Real Type::round(Real number, Rounding mode) const {
    if (number == 0 || !std::isfinite(number)) return number;
    const Real ulp = ulp_at(number);
    const Real rounded = std::copysign(round_to_integer(number / ulp, mode) * ulp, number);
    if (std::abs(rounded) <= largest()) return rounded;
    const bool outwards = mode == Rounding::to_even || mode == (number > 0 ? Rounding::up : Rounding::down);
    return std::copysign(outwards ? infinity : largest(), number);
}

Real Type::ulp_at(Real number) const {
    return std::ldexp(Real{1}, std::max(std::ilogb(number), 1 - max_exponent) - (digits - 1));
}

Real Type::smallest_normal() const { return value(Bits{1} << (digits - 1)); }

Real Type::largest() const { return value(top_bit() - 1 - (Bits{1} << (digits - 1))); }

bool Type::is_subnormal(Real number) const { return number != 0 && std::abs(number) < smallest_normal(); }

Real Type::fused(Real a, Real b, Real c) const {
    if (size == 8) return std::fma(static_cast<double>(a), static_cast<double>(b), static_cast<double>(c));
    if (size == 4) return std::fma(static_cast<float>(a), static_cast<float>(b), static_cast<float>(c));
    return a * b + c;
}

const Type& integer_type(unsigned size, bool is_signed) {
    return *integer_types[2 * std::countr_zero(size) + (is_signed ? 0 : 1)];
}

std::vector<Bits> special_values(const Type& type) {
    std::vector<Bits> values;
    if (type.is_real()) {
        const Real whole = 1 / type.epsilon();  // from here on, every value is an integer
        for (const Real magnitude : {0.0L, 0.5L, 1.0L, 2.0L, 2.5L, 3.0L, 0.5L - type.epsilon() / 4, whole + 1,
                                     type.ulp_at(0), type.smallest_normal(), type.largest(), infinity}) {
            values.insert(values.end(), {type.encode(magnitude), type.encode(-magnitude)});
        }
        for (const Real number : {not_a_number, 1.5L, 1 + type.epsilon(), type.smallest_normal() * 0.75L}) {
            values.push_back(type.encode(number));
        }
        return values;
    }
    const Bits top = type.top_bit(), middle = Bits{1} << (type.bit_count() / 2);
    for (const Bits bits : {Bits{0}, Bits{1}, Bits{2}, ~Bits{0}, ~Bits{1}, top, top + 1, top - 1, top - 2, middle,
                            middle - 1, Bits{type.bit_count()}, Bits{type.bit_count() - 1}}) {
        values.push_back(type.wrap(bits));
    }
    return values;
}

Bits random_value(const Type& type, Random& random) {
    if (type.is_real()) {
        const Bits magnitude = random.next<Bits>(0, type.encode(type.largest()));
        return magnitude | (random.bits() & type.top_bit());
    }
    // Half are of full size. The rest are small enough to be added or multiplied without overflow.
    const Bits choice = random.bits();
    const Bits bits = (random.bits() & type.mask()) >> (choice % 2 == 0 ? 0 : choice / 4 % type.bit_count());
    return type.wrap(type.is_signed && choice % 4 == 1 ? ~bits : bits);
}

Real random_between(Real low, Real high, Random& random) {
    return low + (high - low) * (static_cast<Real>(random.bits()) * 0x1p-64L);
}

}  // namespace clkit::checks

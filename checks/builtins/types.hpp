#pragma once

// The scalar types of OpenCL C as data, so that one reference serves them all.

#include <clkit/features.hpp>
#include <clkit/random.hpp>

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clkit::checks {

// A value as the device stores it. A signed integer is extended to 64 bits.
using Bits = std::uint64_t;

// What references compute in. Where it is no wider than double, comparisons allow for its own error.
using Real = long double;
inline constexpr Real infinity = std::numeric_limits<Real>::infinity();
inline constexpr Real not_a_number = std::numeric_limits<Real>::quiet_NaN();

enum class Rounding { to_even, to_zero, up, down };
Real round_to_integer(Real value, Rounding mode);

struct Type {
    std::string_view name;
    unsigned size;
    bool is_signed = false;
    std::optional<Feature> feature;
    int digits = 0;  // of a real's significand
    int max_exponent = 0;

    [[nodiscard]] constexpr bool is_real() const { return digits > 0; }
    [[nodiscard]] constexpr unsigned bit_count() const { return 8 * size; }
    [[nodiscard]] constexpr Bits mask() const { return ~Bits{0} >> (64 - bit_count()); }
    [[nodiscard]] constexpr Bits top_bit() const { return Bits{1} << (bit_count() - 1); }

    // Cuts `bits` down to this type, as a cast between integers does.
    [[nodiscard]] Bits wrap(Bits bits) const;
    [[nodiscard]] Bits load(const void* memory) const;
    void store(void* memory, Bits bits) const;

    [[nodiscard]] Real value(Bits bits) const;
    [[nodiscard]] Bits encode(Real number) const;  // a real rounds to nearest; an integer must be in range
    [[nodiscard]] bool less(Bits a, Bits b) const;
    [[nodiscard]] std::string text(Bits bits) const;

    // For integers.
    [[nodiscard]] Bits lowest() const { return is_signed ? wrap(top_bit()) : 0; }
    [[nodiscard]] Bits highest() const { return is_signed ? top_bit() - 1 : mask(); }

    // For reals.
    [[nodiscard]] Real round(Real number, Rounding mode = Rounding::to_even) const;
    [[nodiscard]] Real ulp_at(Real number) const;
    [[nodiscard]] Real epsilon() const { return ulp_at(1); }
    [[nodiscard]] Real smallest_normal() const;
    [[nodiscard]] Real largest() const;
    [[nodiscard]] bool is_subnormal(Real number) const;

    // a * b + c, which round() turns into the correctly rounded result.
    [[nodiscard]] Real fused(Real a, Real b, Real c) const;
};

inline constexpr Type char_type{"char", 1, true}, uchar_type{"uchar", 1};
inline constexpr Type short_type{"short", 2, true}, ushort_type{"ushort", 2};
inline constexpr Type int_type{"int", 4, true}, uint_type{"uint", 4};
inline constexpr Type long_type{"long", 8, true, Feature::int64}, ulong_type{"ulong", 8, false, Feature::int64};
inline constexpr Type half_type{"half", 2, true, Feature::fp16, 11, 15};
inline constexpr Type float_type{"float", 4, true, {}, 24, 127};
inline constexpr Type double_type{"double", 8, true, Feature::fp64, 53, 1023};

// Every device can keep halves in memory, even if it cannot compute with them.
inline constexpr Type stored_half_type{"half", 2, true, {}, 11, 15};

inline constexpr const Type* integer_types[] = {&char_type, &uchar_type, &short_type, &ushort_type,
                                                &int_type,  &uint_type,  &long_type,  &ulong_type};
inline constexpr const Type* real_types[] = {&float_type, &double_type, &half_type};
inline constexpr const Type* all_types[] = {&char_type, &uchar_type, &short_type, &ushort_type, &int_type, &uint_type,
                                            &long_type, &ulong_type, &float_type, &double_type, &half_type};

const Type& integer_type(unsigned size, bool is_signed);

// The values at which implementations go wrong: ends of ranges, zeros, subnormals, infinities, NaN, ties.
std::vector<Bits> special_values(const Type& type);

// A finite value of any magnitude and either sign.
Bits random_value(const Type& type, Random& random);

// Unlike Random::next, this fills every digit of a small value too.
Real random_between(Real low, Real high, Random& random);

}  // namespace clkit::checks

#pragma once

#include <clkit/errors.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <type_traits>

namespace clkit {

// Tolerances. Under each, a NaN matches only a NaN and an infinity only itself.
struct Exact {};
struct Ulps {
    double count;  // units in the last place of the expected value, in the result's type
};
struct Within {
    double absolute = 0;
    double relative = 0;  // the bound is absolute + relative * |expected|
};

// An expected value that brings its own bound, for results whose rounding error differs from element to element.
struct Near {
    double value;
    double bound;
};

// The most that one rounding in T changes a value by, relative to it.
template <std::floating_point T>
inline constexpr double roundoff = std::numeric_limits<T>::epsilon() / 2;

// The gap between neighbouring values of T at `value`.
template <std::floating_point T>
double ulp_at(double value) {
    const int exponent = std::max(std::ilogb(value), std::numeric_limits<T>::min_exponent - 1);
    return std::ldexp(1.0, exponent - (std::numeric_limits<T>::digits - 1));
}

inline bool is_within(double actual, double expected, double bound) {
    if (std::isfinite(expected)) return std::isfinite(actual) && std::abs(actual - expected) <= bound;
    return actual == expected || (std::isnan(actual) && std::isnan(expected));
}

template <typename T, typename Expected>
bool matches(T actual, Expected expected, Exact /*tolerance*/) {
    if constexpr (std::same_as<Expected, Near>) {
        return is_within(static_cast<double>(actual), expected.value, expected.bound);
    } else if constexpr (std::floating_point<T>) {
        return is_within(actual, static_cast<T>(expected), 0);
    } else if constexpr (std::integral<T>) {
        static_assert(std::integral<Expected>, "round the reference, or give a tolerance");
        return std::cmp_equal(+actual, +expected);
    } else {
        return actual == expected;
    }
}

template <std::floating_point T>
bool matches(T actual, double expected, Ulps tolerance) {
    if (actual == expected) return true;
    return is_within(actual, expected, std::isfinite(expected) ? tolerance.count * ulp_at<T>(expected) : 0);
}

template <typename T>
bool matches(T actual, double expected, Within tolerance) {
    return is_within(static_cast<double>(actual), expected,
                     tolerance.absolute + tolerance.relative * std::abs(expected));
}

// Counts the wrong elements of a result, and remembers the first few.
class Mismatches {
public:
    template <typename Actual, typename Expected>
    void add(std::size_t position, const Actual& actual, const Expected& expected) {
        if (++count_ > most_shown) return;
        examples_ += fmt::format("\n  [{}] expected {}, got {}", position, text_of(expected), text_of(actual));
    }

    // Throws a WrongResult if anything was added.
    void raise(std::size_t total) const {
        if (count_ > 0) throw WrongResult("{} of {} elements are wrong:{}", count_, total, examples_);
    }

private:
    static constexpr std::size_t most_shown = 5;

    static std::string text_of(const Near& expected) {
        return fmt::format("{} +/- {:.3g}", expected.value, expected.bound);
    }
    static std::string text_of(char value) { return fmt::format("{}", +value); }
    static std::string text_of(const auto& value) { return fmt::format("{}", value); }

    std::size_t count_ = 0;
    std::string examples_;
};

// Throws a WrongResult unless every element is as expected. `expected` is a function of the position, or a container.
template <typename T, typename Expected, typename Tolerance = Exact>
void compare(std::span<const T> actual, const Expected& expected, Tolerance tolerance = {}) {
    if constexpr (std::invocable<Expected, std::size_t>) {
        Mismatches mismatches;
        for (std::size_t i = 0; i < actual.size(); ++i) {
            const auto wanted = expected(i);
            if (!matches(actual[i], wanted, tolerance)) [[unlikely]] {
                mismatches.add(i, actual[i], wanted);
            }
        }
        mismatches.raise(actual.size());
    } else {
        if (actual.size() != std::size(expected)) {
            throw WrongResult("expected {} elements, got {}", std::size(expected), actual.size());
        }
        compare(actual, [&](std::size_t i) { return expected[i]; }, tolerance);
    }
}

}  // namespace clkit

#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

namespace clkit {

// The range of random values unless one is given: [-1, 1) for reals, and every value of an integer.
template <typename T>
inline constexpr T default_low = std::floating_point<T> ? T(-1) : std::numeric_limits<T>::min();
template <typename T>
inline constexpr T default_high = std::floating_point<T> ? T(1) : std::numeric_limits<T>::max();

// SplitMix64. Unlike <random>'s distributions, it gives the same values with every standard library.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t bits() {
        std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return z ^ (z >> 31);
    }

    // An integer from `low` to `high` inclusive, or a real between them.
    template <typename T>
    T next(T low = default_low<T>, T high = default_high<T>) {
        if constexpr (std::floating_point<T>) {
            constexpr int digits = std::numeric_limits<T>::digits;
            const auto mantissa = static_cast<std::int64_t>(bits() >> (64 - digits));
            return low + (high - low) * (static_cast<T>(mantissa) / static_cast<T>(std::int64_t{1} << digits));
        } else {
            const auto first = static_cast<std::uint64_t>(+low);
            const std::uint64_t choices = static_cast<std::uint64_t>(+high) - first + 1;  // 0 stands for 2^64
            const bool power_of_two = (choices & (choices - 1)) == 0;
            return static_cast<T>(first + (power_of_two ? bits() & (choices - 1) : bits() % choices));
        }
    }

    template <typename T>
    std::vector<T> values(std::size_t count, T low = default_low<T>, T high = default_high<T>) {
        std::vector<T> result(count);
        for (T& value : result) value = next<T>(low, high);
        return result;
    }

private:
    std::uint64_t state_;
};

}  // namespace clkit

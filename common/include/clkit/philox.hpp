#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <numbers>

// The numbers that common/kernels/random.cl gives a device, for the host's references.
namespace clkit {

using RandomBits = std::array<std::uint32_t, 4>;

constexpr RandomBits philox(RandomBits counter, std::uint32_t key_low, std::uint32_t key_high) {
    for (int round = 0; round < 10; ++round, key_low += 0x9E3779B9, key_high += 0xBB67AE85) {
        const std::uint64_t first = std::uint64_t{0xD2511F53} * counter[0];
        const std::uint64_t second = std::uint64_t{0xCD9E8D57} * counter[2];
        counter = {static_cast<std::uint32_t>(second >> 32) ^ counter[1] ^ key_low, static_cast<std::uint32_t>(second),
                   static_cast<std::uint32_t>(first >> 32) ^ counter[3] ^ key_high, static_cast<std::uint32_t>(first)};
    }
    return counter;
}

// The C++26 standard requires this 10,000th number of std::philox4x32.
static_assert(philox({2499, 0, 0, 0}, 20111115, 0)[3] == 1955073260);

constexpr RandomBits random_bits(std::uint32_t seed, std::uint32_t item, std::uint32_t trial, std::uint32_t draw) {
    return philox({item, trial, draw, 0}, seed, 0);
}

// Real is the kernel's type, which decides how many of the bits count.
template <std::floating_point Real = float>
constexpr double uniform(std::uint32_t bits) {
    return std::same_as<Real, float> ? ((bits >> 9) + 0.5) * 0x1p-23 : (bits + 0.5) * 0x1p-32;
}

template <std::floating_point Real = float>
std::array<double, 4> normal4(const RandomBits& bits) {
    std::array<double, 4> values{};
    for (int i = 0; i < 4; i += 2) {
        const double radius = std::sqrt(-2 * std::log(uniform<Real>(bits[i])));
        const double angle = 2 * std::numbers::pi * uniform<Real>(bits[i + 1]);
        values[i] = radius * std::cos(angle);
        values[i + 1] = radius * std::sin(angle);
    }
    return values;
}

}  // namespace clkit

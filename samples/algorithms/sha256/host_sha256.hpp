#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <string>

using Digest = std::array<std::uint32_t, 8>;

// The reference. It pads a copy, keeps the whole schedule, and works out the constants that the kernel lists.
class HostSha256 {
public:
    HostSha256() {
        const auto fraction = [](double root) {
            return static_cast<std::uint32_t>(std::ldexp(root - std::floor(root), 32));
        };
        for (unsigned number = 2, primes = 0; primes < 64; ++number) {
            unsigned divisor = 2;
            while (number % divisor != 0) ++divisor;
            if (divisor < number) continue;
            if (primes < 8) initial_[primes] = fraction(std::sqrt(number));
            constants_[primes++] = fraction(std::cbrt(number));
        }
    }

    Digest operator()(std::string message) const {
        const std::uint64_t bits = std::uint64_t{8} * message.size();
        message += '\x80';
        while (message.size() % 64 != 56) message += '\0';
        for (int shift = 56; shift >= 0; shift -= 8) message += static_cast<char>(bits >> shift);
        Digest digest = initial_;
        for (std::size_t first = 0; first < message.size(); first += 64) add_block(digest, &message[first]);
        return digest;
    }

private:
    void add_block(Digest& digest, const char* block) const {
        using std::rotr;
        std::uint32_t w[64]{};
        for (int i = 0; i < 64; ++i) w[i / 4] = w[i / 4] << 8 | static_cast<unsigned char>(block[i]);
        for (int t = 16; t < 64; ++t) {
            w[t] = w[t - 16] + (rotr(w[t - 15], 7) ^ rotr(w[t - 15], 18) ^ w[t - 15] >> 3) + w[t - 7] +
                   (rotr(w[t - 2], 17) ^ rotr(w[t - 2], 19) ^ w[t - 2] >> 10);
        }
        Digest v = digest;
        for (int t = 0; t < 64; ++t) {
            const auto [a, b, c, d, e, f, g, h] = v;
            const auto t1 = h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) + constants_[t] + w[t];
            const auto t2 = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
            v = {t1 + t2, a, b, c, d + t1, e, f, g};
        }
        for (int i = 0; i < 8; ++i) digest[i] += v[i];
    }

    Digest initial_{};
    std::array<std::uint32_t, 64> constants_{};
};

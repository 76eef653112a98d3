#include "host_fft.hpp"

#include <clkit/parallel.hpp>

#include <array>
#include <cmath>
#include <numbers>

#include "factors.hpp"

namespace clkit::ladders {

Complex unit_root(std::uint64_t k, std::uint64_t n) {
    const double angle = -2 * std::numbers::pi * static_cast<double>(k % n) / static_cast<double>(n);
    return {std::cos(angle), std::sin(angle)};
}

Sequence chirp(std::size_t n) {
    return tabulate(n, [&](std::uint64_t j) { return unit_root(j * j, 2 * n); });
}

Sequence chirp_spectrum(const Sequence& chirp, std::size_t padded) {
    Sequence wrapped(padded);
    for (std::size_t j = 0; j < chirp.size(); ++j) {
        wrapped[j] = wrapped[(padded - j) % padded] = conjugate(chirp[j]) * Complex{1 / static_cast<double>(padded)};
    }
    return HostFft(padded)(std::move(wrapped));
}

HostFft::HostFft(std::size_t length) {
    const std::size_t padded = is_smooth(length) ? length : padded_length(length);
    primes_ = prime_factors(padded);
    roots_ = tabulate(padded, [&](std::size_t k) { return unit_root(k, padded); });
    if (padded == length) return;
    chirp_ = chirp(length);
    spectrum_ = chirp_spectrum(chirp_, padded);
}

// Transforms every stride-th point, by transforming `prime` interleaved parts of those and joining the results.
void HostFft::recurse(const Complex* in, std::size_t stride, Complex* out, std::size_t level) const {
    const std::size_t prime = primes_[level], part = roots_.size() / stride / prime;
    for (std::size_t r = 0; r < prime; ++r) {
        if (part == 1) {
            out[r] = in[r * stride];
        } else {
            recurse(in + r * stride, stride * prime, out + r * part, level + 1);
        }
    }
    if (prime == 2) {
        for (std::size_t k = 0; k < part; ++k) {
            const Complex even = out[k], odd = out[k + part] * roots_[k * stride];
            out[k] = even + odd;
            out[k + part] = even - odd;
        }
        return;
    }
    std::array<Complex, 13> terms;
    for (std::size_t k = 0; k < part; ++k) {
        for (std::size_t r = 0; r < prime; ++r) terms[r] = out[k + r * part] * roots_[r * k * stride];
        for (std::size_t q = 0; q < prime; ++q) {
            Complex sum;
            for (std::size_t r = prime; r-- > 0;) sum = sum * roots_[q * part * stride] + terms[r];
            out[k + q * part] = sum;
        }
    }
}

Sequence HostFft::smooth_transform(const Sequence& points) const {
    Sequence result(points.size());
    recurse(points.data(), 1, result.data(), 0);
    return result;
}

Sequence HostFft::operator()(Sequence points) const {
    if (chirp_.empty()) return smooth_transform(points);
    for (std::size_t j = 0; j < chirp_.size(); ++j) points[j] = points[j] * chirp_[j];
    points.resize(spectrum_.size());
    points = smooth_transform(points);
    for (std::size_t k = 0; k < points.size(); ++k) points[k] = conjugate(points[k] * spectrum_[k]);
    points = smooth_transform(points);
    points.resize(chirp_.size());
    for (std::size_t k = 0; k < points.size(); ++k) points[k] = conjugate(points[k]) * chirp_[k];
    return points;
}

}  // namespace clkit::ladders

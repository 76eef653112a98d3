#include "factors.hpp"

#include <bit>
#include <cmath>
#include <functional>
#include <utility>

namespace clkit::ladders {
namespace {

// Divides out the primes up to 13, and returns what is left.
std::size_t take_small_primes(std::size_t n, Factors& factors) {
    for (const std::size_t prime : {13, 11, 7, 5, 3, 2}) {
        for (; n % prime == 0; n /= prime) factors.push_back(prime);
    }
    return n;
}

// Tries ever more factors. Each is the least that leaves the others no more than their share.
Factors fewest_factors(std::size_t n, std::size_t most, const std::function<bool(std::size_t)>& is_allowed) {
    if (n == 1) return {1};
    for (std::size_t count = 1;; ++count) {
        Factors factors;
        std::size_t rest = n;
        for (std::size_t factor = 2; factor <= most && rest > 1; ++factor) {
            if (rest % factor != 0 || !is_allowed(factor)) continue;
            if (std::pow(factor, count - factors.size()) + 0.5 < static_cast<double>(rest)) continue;
            factors.push_back(factor);
            rest /= std::exchange(factor, 1);
        }
        if (rest == 1) return factors;
    }
}

}  // namespace

bool is_smooth(std::size_t n) {
    Factors factors;
    return take_small_primes(n, factors) == 1;
}

std::size_t padded_length(std::size_t n) {
    const std::size_t least = 2 * n - 1, power = std::bit_ceil(least);
    for (const std::size_t eighths : {5, 6, 7}) {
        if (power / 8 * eighths >= least) return power / 8 * eighths;
    }
    return power;
}

Factors prime_factors(std::size_t n) {
    Factors factors;
    take_small_primes(n, factors);
    return n == 1 ? Factors{1} : factors;
}

Factors even_factors(std::size_t n, std::size_t most) {
    return fewest_factors(n, most, [](std::size_t) { return true; });
}

Factors butterfly_factors(std::size_t n, std::size_t most) {
    return fewest_factors(n, most, [](std::size_t factor) { return factor <= 16 || factor == 32; });
}

}  // namespace clkit::ladders

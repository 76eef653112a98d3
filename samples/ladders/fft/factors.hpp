#pragma once

#include <cstddef>
#include <vector>

// How a length is divided among passes and stages.
namespace clkit::ladders {

using Factors = std::vector<std::size_t>;

// Whether it has no prime factor above 13, the largest that butterfly.cl transforms.
bool is_smooth(std::size_t n);

// A smooth length for Bluestein's algorithm, which needs at least 2 n - 1.
std::size_t padded_length(std::size_t n);

// The rest take a smooth `n`, and give {1} for 1.
Factors prime_factors(std::size_t n);

// Few factors, of about equal size, and none above `most`, which is at least 13.
Factors even_factors(std::size_t n, std::size_t most);

// Likewise, each the size of a butterfly: up to 16, and 32 if `most` allows.
Factors butterfly_factors(std::size_t n, std::size_t most);

}  // namespace clkit::ladders

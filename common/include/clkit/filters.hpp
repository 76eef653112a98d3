#pragma once

#include <clkit/picture.hpp>
#include <clkit/sample.hpp>

#include <span>
#include <vector>

// The host's references for samples that filter pictures. They say LINK clkit::pictures.
namespace clkit {

// How far storing a level as a byte may move it: by convert_uchar_rte, and by write_imagef, which the specification
// allows 0.6. The last hundredth is for the float arithmetic before, in which one rounding costs 0.00002 at most.
inline constexpr Within byte_rounding{0.51}, image_rounding{0.61};

// The 2 * radius + 1 weights of a bell curve, which add up to 1.
std::vector<float> gaussian_weights(double sigma, std::size_t radius);

// For each channel of each pixel, the sum of across[i] * down[j] * picture.at(x + i - radius, y + j - radius).
std::vector<float> filter_picture(const Picture& picture, std::span<const float> across, std::span<const float> down);

// Levels from 0 to 255, four for each pixel, rounded to bytes.
Picture rounded_picture(std::size_t width, std::size_t height, std::span<const float> levels);

// Verifies every channel of a result, and makes it what --output writes.
template <typename Expected, typename Tolerance = Exact>
void verify_picture(Sample& sample, const Picture& result, const Expected& expected, Tolerance tolerance = {}) {
    save_picture(sample, result);
    sample.verify(result.rgba, expected, tolerance);
}

}  // namespace clkit

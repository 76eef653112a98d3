#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

// Pictures for samples, which say LINK clkit::pictures. <clkit/images.hpp> turns them into cl::Image objects.
namespace clkit {

class Sample;

inline constexpr std::size_t most_pixels = std::size_t{1} << 26;  // 8192 x 8192
inline constexpr std::size_t most_picture_edge = std::size_t{1} << 24;

// Rows from the top, and in each pixel red, green, blue and alpha: a kernel sees uchar4 or float4.
template <typename T>
struct PictureOf {
    std::size_t width = 0, height = 0;
    std::vector<T> rgba;

    [[nodiscard]] std::size_t pixels() const { return width * height; }

    // Beyond an edge, the edge's own pixel.
    [[nodiscard]] T at(std::ptrdiff_t x, std::ptrdiff_t y, std::size_t channel) const {
        const auto column = std::clamp<std::ptrdiff_t>(x, 0, static_cast<std::ptrdiff_t>(width) - 1);
        const auto row = std::clamp<std::ptrdiff_t>(y, 0, static_cast<std::ptrdiff_t>(height) - 1);
        return rgba[(row * width + column) * 4 + channel];
    }
};
using Picture = PictureOf<std::uint8_t>;
using Radiance = PictureOf<float>;  // linear light, of any strength

// Making pictures

using Colour = std::array<float, 3>;  // red, green and blue, from 0 to 1

// From black at 0, through purple and orange, to pale yellow at 1. Its brightness rises all the way.
Colour colour_map(double value);

// From blue at -1, through white, to red at 1.
Colour signed_colour_map(double value);

// Colours that are easy to tell apart, for labels.
Colour label_colour(std::size_t label);

// An opaque picture whose pixel y * width + x is `colour_at` that position, which is called in parallel.
Picture paint(std::size_t width, std::size_t height, const std::function<Colour(std::size_t)>& colour_at);

// One byte for each pixel.
std::vector<std::uint8_t> grey_levels(const Picture& picture);

// A balloon over a lake, with edges, gradients and fine detail.
Picture landscape(std::size_t width, std::size_t height);

// Files. Each function throws a UsageError with the path and the cause.

// Reads PNG, JPEG, BMP or Radiance HDR, of up to most_pixels.
Picture read_picture(const std::string& path);
Radiance read_radiance(const std::string& path);

std::string encode_png(const Picture& picture);

// Joins results of encode_png, for pictures of one size, into an animated PNG. Still viewers show the last frame.
std::string animate_pngs(std::span<const std::string> frames);

// A sample's input and output

// -x by -y. Without -y it has the usual proportions: square, if there is no `usual_height`. More than most_pixels
// are refused.
std::array<std::size_t, 2> picture_size(const Sample& sample, std::size_t usual_width, std::size_t usual_height = 0);

// --input, which -x and -y cannot go with.
std::optional<std::string> picture_path(const Sample& sample);

// The picture at that path, else the landscape at picture_size().
Picture input_picture(const Sample& sample, std::size_t usual_width = 512);

// Has --output write a PNG. `make` is called at once, and only if there is an --output.
void save_picture(Sample& sample, const std::function<Picture()>& make);
void save_picture(Sample& sample, const Picture& picture);

// Likewise an animated PNG of frames 0 to count - 1, made in order. With %d in its name, --output is a file for each.
void save_animation(Sample& sample, std::size_t count, const std::function<Picture(std::size_t)>& make_frame);

}  // namespace clkit

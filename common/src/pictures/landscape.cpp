#include <clkit/parallel.hpp>
#include <clkit/random.hpp>

#include <cmath>

#include "colours.hpp"

// Positions are in heights of the picture: y runs from 0 at the top to 1, and x is 0 in the middle.
namespace clkit {
namespace {

constexpr float shore = 0.7F;

float fraction(float value) { return value - std::floor(value); }
float zigzag(float value) { return std::abs(2 * fraction(value) - 1); }
float chance(float cell, unsigned layer) {
    return Random(static_cast<std::uint64_t>(static_cast<std::int64_t>(cell)) * 64 + layer).next(0.0F, 1.0F);
}

// A jagged line between 0 and 1: random heights, joined, at five scales.
float ridge(float x, unsigned layer) {
    float sum = 0, weight = 0.5F;
    for (unsigned octave = 0; octave < 5; ++octave, x *= 2.1F, weight /= 2) {
        const unsigned line = 8 * layer + octave;
        sum += weight * std::lerp(chance(std::floor(x), line), chance(std::floor(x) + 1, line), fraction(x));
    }
    return sum;
}

// Where each layer begins in one column of pixels.
struct Skyline {
    float far, middle, near, trees;
};

Skyline skyline_at(float x) {
    const float tree = 34 * x + 0.3F;
    const float tree_height =
        (0.03F + 0.06F * chance(std::floor(tree), 40)) * std::min(0.25F + 2.5F * std::abs(x), 1.3F);
    return {0.6F - 0.26F * ridge(4 * x + 7, 0), 0.66F - 0.2F * ridge(5 * x + 3, 1), 0.7F - 0.13F * ridge(4 * x, 2),
            shore - 0.008F - tree_height * (1 - zigzag(tree)) * (0.85F + 0.15F * zigzag(9 * tree))};
}

// `sharpness` is the number of pixels in one height: edges are blended over one pixel.
Colour with_balloon(Colour colour, float x, float y, float sharpness) {
    constexpr float radius = 0.125F;
    const float across = (x + 0.2F) / radius, down = (y - 0.2F) / radius, edge = sharpness * radius;
    if (std::abs(across) > 1.1F || down < -1 || down > 1.9F) return colour;
    if (down > 1.62F) return mix(colour, rgb(0x4A2A1C), (0.15F - std::abs(across)) * edge * (down < 1.84F ? 1.0F : 0));
    if (down > 1.35F) return mix(colour, rgb(0x2A1A20), 0.8F - std::abs(std::abs(across) - 0.14F) * edge);

    // A sphere that tapers to a cone.
    const float half_width = down < 0.6F ? std::sqrt(1 - down * down) : 0.8F - 0.8F * (down - 0.6F);
    const float around = std::asin(std::clamp(across / (half_width + 1e-6F), -1.0F, 1.0F));
    static constexpr Colour cloth[] = {rgb(0xE5323B), rgb(0xFFF4DC), rgb(0x12A5A0), rgb(0xFFC531)};
    const Colour stripe = cloth[static_cast<int>(3.2F * around + 8.5F) % 4];
    const Colour lit = mix(stripe, rgb(0x251540), 0.14F - 0.26F * around + 0.1F * down);
    return mix(colour, lit, (down < 0.6F ? 1 - std::hypot(across, down) : half_width - std::abs(across)) * edge);
}

Colour above_water(float x, float y, const Skyline& skyline, float sharpness) {
    static constexpr Colour sky[] = {rgb(0x1D3C87), rgb(0x4A6FB8), rgb(0xB58FBE), rgb(0xFFB482), rgb(0xFFD98E)};
    const float from_sun = std::sqrt((x - 0.2F) * (x - 0.2F) + (y - 0.36F) * (y - 0.36F));
    Colour colour = mix(gradient(sky, y / 0.56F), rgb(0xFFE2A0), 0.9F / (1 + 90 * from_sun * from_sun));
    colour = mix(colour, rgb(0xFFFDF0), (0.06F - from_sun) * sharpness);

    const auto cover = [&](float top, Colour crest, Colour haze) {
        if (y > top) colour = mix(colour, mix(crest, haze, 5 * (y - top)), (y - top) * sharpness);
    };
    cover(skyline.far, rgb(0x8467A8), rgb(0xE8A79C));
    cover(skyline.middle, rgb(0x4B4784), rgb(0xA87C9C));
    cover(skyline.near, rgb(0x24405C), rgb(0x4C6680));
    cover(skyline.trees, rgb(0x0F2E2C), rgb(0x071418));
    return with_balloon(colour, x, y, sharpness);
}

}  // namespace

Picture landscape(std::size_t width, std::size_t height) {
    const auto sharpness = static_cast<float>(height), middle = static_cast<float>(width) / 2;
    const auto x_of = [&](std::size_t column) { return (static_cast<float>(column) + 0.5F - middle) / sharpness; };
    const auto skylines = tabulate(width, [&](std::size_t column) { return skyline_at(x_of(column)); });

    // Ripples shift each row of the reflection sideways, and more so nearby.
    const auto ripples = tabulate(height, [&](std::size_t row) {
        const float depth = std::max(0.0F, static_cast<float>(row) / sharpness - shore);
        return (0.003F + 0.05F * depth) * std::sin(26 * std::log(depth + 0.04F) + 2 * std::sin(90 * depth));
    });

    return paint(width, height, [&](std::size_t i) {
        const std::size_t row = i / width, column = i % width;
        const float y = (static_cast<float>(row) + 0.5F) / sharpness;
        if (y < shore) return above_water(x_of(column), y, skylines[column], sharpness);
        const auto shift = static_cast<std::ptrdiff_t>(ripples[row] * sharpness);
        const auto seen = std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(column) + shift, 0, width - 1);
        const Colour mirrored = above_water(x_of(seen), shore - 1.6F * (y - shore), skylines[seen], sharpness);
        return mix(mirrored, rgb(0x123A63), 0.22F + (y - shore) + 5 * ripples[row]);
    });
}

}  // namespace clkit

#include "colours.hpp"

#include <clkit/parallel.hpp>

namespace clkit {

Colour colour_map(double value) {
    static constexpr Colour stops[] = {rgb(0x04030F), rgb(0x2B1160), rgb(0x721F7C), rgb(0xB93563),
                                       rgb(0xEC6330), rgb(0xFBAE26), rgb(0xFDF8B8)};
    return gradient(stops, static_cast<float>(value));
}

Colour signed_colour_map(double value) {
    static constexpr Colour stops[] = {rgb(0x0B2E6B), rgb(0x3F8FCB), rgb(0xF7F5F0), rgb(0xE8703F), rgb(0x7A0C1E)};
    return gradient(stops, static_cast<float>(value + 1) / 2);
}

Colour label_colour(std::size_t label) {
    static constexpr Colour colours[] = {rgb(0xFFB627), rgb(0x3FA7F5), rgb(0xF2545B), rgb(0x4CD08A),
                                         rgb(0xB57BF0), rgb(0xF58BC6), rgb(0x45DDE0), rgb(0xC6E04B),
                                         rgb(0xFF7F32), rgb(0x7C86FF), rgb(0xE8E2D0), rgb(0xB0855B)};
    return colours[label % std::size(colours)];
}

Picture paint(std::size_t width, std::size_t height, const std::function<Colour(std::size_t)>& colour_at) {
    Picture picture{width, height, std::vector<std::uint8_t>(4 * width * height, 255)};
    parallel_for(picture.pixels(), [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) {
            const Colour colour = colour_at(i);
            for (std::size_t channel = 0; channel < 3; ++channel) {
                const float level = colour[channel] > 0 ? std::min(colour[channel], 1.0F) : 0;
                // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is a slow call
                picture.rgba[4 * i + channel] = static_cast<std::uint8_t>(255 * level + 0.5F);
            }
        }
    });
    return picture;
}

std::vector<std::uint8_t> grey_levels(const Picture& picture) {
    // The weights of ITU-R BT.601, in 256ths.
    return tabulate(picture.pixels(), [&](std::size_t i) {
        const std::uint8_t* pixel = &picture.rgba[4 * i];
        return static_cast<std::uint8_t>((77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2] + 128) / 256);
    });
}

}  // namespace clkit

#pragma once

#include <clkit/picture.hpp>

namespace clkit {

// From (0, 0) at the bottom left of the picture to (1, 1). The radius is in pixels.
struct Dot {
    double x, y;
    Colour colour;
    double radius = 1;
};

// Dots 0 to count - 1 on a dark ground, the later ones on top. What lies outside the picture is left out.
Picture plot(std::size_t width, std::size_t height, std::size_t count, const std::function<Dot(std::size_t)>& dot_at);

}  // namespace clkit

#include <clkit/plot.hpp>

#include <cmath>

#include "colours.hpp"

namespace clkit {

Picture plot(std::size_t width, std::size_t height, std::size_t count, const std::function<Dot(std::size_t)>& dot_at) {
    std::vector<Colour> canvas(width * height, rgb(0x10141F));
    const auto columns = static_cast<double>(width), rows = static_cast<double>(height);
    for (std::size_t i = 0; i < count; ++i) {
        const Dot dot = dot_at(i);
        if (!(dot.x >= 0 && dot.x <= 1 && dot.y >= 0 && dot.y <= 1)) continue;
        const double x = dot.x * columns, y = (1 - dot.y) * rows, reach = dot.radius + 0.5;
        const auto left = static_cast<std::size_t>(std::max(0.0, x - reach));
        const auto top = static_cast<std::size_t>(std::max(0.0, y - reach));
        for (std::size_t row = top; row < height && row < y + reach; ++row) {
            for (std::size_t column = left; column < width && column < x + reach; ++column) {
                Colour& pixel = canvas[row * width + column];
                pixel = mix(pixel, dot.colour, reach - std::hypot(column + 0.5 - x, row + 0.5 - y));
            }
        }
    }
    return paint(width, height, [&](std::size_t i) { return canvas[i]; });
}

}  // namespace clkit

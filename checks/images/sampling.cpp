#include "checks/images/sampling.hpp"

#include <algorithm>
#include <cmath>

namespace clkit::checks {
namespace {

// Nothing where the border colour is.
std::optional<std::size_t> address(cl_addressing_mode addressing, int index, int size) {
    const auto modulo = [index](int period) { return (index % period + period) % period; };
    switch (addressing) {
        case CL_ADDRESS_CLAMP: return index < 0 || index >= size ? std::nullopt : std::optional<std::size_t>(index);
        case CL_ADDRESS_REPEAT: return modulo(size);
        case CL_ADDRESS_MIRRORED_REPEAT: return std::min(modulo(2 * size), 2 * size - 1 - modulo(2 * size));
        default: return std::clamp(index, 0, size - 1);
    }
}

}  // namespace

Colour sample(const Picture& picture, const Sampling& sampling, const Point& point) {
    const unsigned dimensions = picture.shape.dimensions;
    const bool is_linear = sampling.filter == CL_FILTER_LINEAR;
    Colour sum{};
    for (unsigned corner = 0; corner < (is_linear ? 1U << dimensions : 1); ++corner) {
        Extent position{};
        double weight = 1;
        bool inside = true;
        for (unsigned axis = 0; axis < dimensions; ++axis) {
            const double shifted = point[axis] - (is_linear ? 0.5 : 0), below = std::floor(shifted);
            const int above = static_cast<int>(corner >> axis & 1);
            if (is_linear) weight *= above == 1 ? shifted - below : 1 - (shifted - below);
            const auto index =
                address(sampling.addressing, static_cast<int>(below) + above, static_cast<int>(picture.extent[axis]));
            inside = inside && index;
            position[axis] = index.value_or(0);
        }
        if (picture.shape.is_array) {
            const auto last_layer = static_cast<double>(picture.extent[dimensions] - 1);
            position[dimensions] = static_cast<std::size_t>(std::clamp(std::rint(point[dimensions]), 0.0, last_layer));
        }
        const Colour colour = inside ? picture.colour(position) : picture.format.border();
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += weight * colour[i];
    }
    return sum;
}

std::vector<Point> points_to_sample(const Picture& picture, const Sampling& sampling, bool whole, Random& random) {
    const bool stays_inside = sampling.addressing == CL_ADDRESS_NONE;
    const bool is_linear = sampling.filter == CL_FILTER_LINEAR;
    std::vector<Point> points(96);
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (unsigned axis = 0; axis < picture.shape.coordinates(); ++axis) {
            const int size = static_cast<int>(picture.extent[axis]);
            const int places[] = {random.next(0, size - 1), random.next(-1, 0), random.next(size - 1, size),
                                  random.next(-2 * size, 3 * size)};
            // One direction at a time leaves the image, or the border would hide the others.
            const bool strays = !stays_inside && (i % picture.shape.coordinates() == axis || i % 7 == 0);
            double& coordinate = points[i][axis];
            coordinate = places[strays ? random.bits() % 4 : 0];
            // Only unnormalized coordinates are exact, so others keep away from the edges of pixels.
            if (!whole) coordinate += random.next(sampling.normalized ? 1 : 0, 7) / 8.0;
            if (stays_inside && is_linear) coordinate = std::clamp(coordinate, 0.625, size - 0.625);
            if (axis == picture.shape.dimensions && !whole) {
                coordinate =
                    random.next(stays_inside ? 0 : -1, stays_inside ? size - 1 : size) + (i % 2 == 0 ? 0.25 : -0.25);
            }
        }
    }
    return points;
}

std::vector<Point> every_pixel(const Picture& picture) {
    std::vector<Point> points(picture.pixel_count());
    for (std::size_t i = 0; i < points.size(); ++i)
        std::ranges::copy(position_of(i, picture.extent), points[i].begin());
    return points;
}

}  // namespace clkit::checks

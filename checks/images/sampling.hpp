#pragma once

// The specification's "Image Addressing and Filtering", on the host.

#include "checks/images/picture.hpp"

namespace clkit::checks {

struct Sampling {
    bool normalized = false;
    cl_addressing_mode addressing = CL_ADDRESS_NONE;
    cl_filter_mode filter = CL_FILTER_NEAREST;
};

// In pixels, whatever the sampler takes.
using Point = std::array<double, 3>;

Colour sample(const Picture& picture, const Sampling& sampling, const Point& point);

// Inside the image and, unless addressing is none, all round it. With `whole`, only the corners of pixels.
std::vector<Point> points_to_sample(const Picture& picture, const Sampling& sampling, bool whole, Random& random);

std::vector<Point> every_pixel(const Picture& picture);

}  // namespace clkit::checks

#pragma once

#include <clkit/target.hpp>

#include <functional>
#include <string_view>
#include <vector>

namespace clkit::ladders {

// Pictures of one float to a pixel, one after another.
struct Planes {
    std::size_t width, height, count = 1;

    [[nodiscard]] std::size_t values() const { return width * height * count; }
};

// A Gaussian blur of each plane. Beyond an edge it sees the edge's own pixel.
class Blur {
public:
    static constexpr int usual_radius = 4, largest_radius = 16;

    explicit Blur(Target& target, std::string_view rung = "tuned", int radius = usual_radius);

    // The queue must be in order, and `out` another buffer than `in`.
    void enqueue(cl::CommandQueue& queue, const cl::Buffer& in, const cl::Buffer& out, const Planes& planes) {
        enqueue_(queue, in, out, planes);
    }

    // The 2 * radius + 1 weights along a row or a column. The standard deviation is half of the radius.
    static std::vector<float> weights(int radius);

private:
    std::function<void(cl::CommandQueue&, const cl::Buffer&, const cl::Buffer&, const Planes&)> enqueue_;
};

}  // namespace clkit::ladders

#pragma once

#include <clkit/parallel.hpp>
#include <clkit/workload.hpp>

#include "blur.hpp"

namespace clkit::ladders {

class BlurProblem {
public:
    BlurProblem(Target& target, Random& generator, Planes shape)
        : BlurProblem(target, generator.values<float>(shape.values(), 0, 1), shape, Blur::usual_radius) {}

    // No value may be negative.
    BlurProblem(Target& target, const std::vector<float>& values, Planes shape, int radius)
        : planes(shape),
          in(target.upload(values)),
          work(bytes(2.0 * values.size() * sizeof(float))),
          weights_(Blur::weights(radius)),
          expected_(values.size()) {
        parallel_for(planes.height * planes.count, [&](std::size_t first, std::size_t last) {
            for (std::size_t row = first; row < last; ++row) blur_row(values, row);
        });
    }

    const Planes planes;
    const cl::Buffer in;
    const Work work;

    // Nothing cancels in a sum of positive terms, so each rounding adds at most its own share of the result.
    void verify(Judge auto& judge, const cl::Buffer& out) const {
        const auto roundings = static_cast<double>(weights_.size() * weights_.size() + 3);
        judge.verify(judge.template read<float>(out), expected_, Within{.relative = roundings * roundoff<float>});
    }

private:
    void blur_row(const std::vector<float>& values, std::size_t row) {
        const std::size_t width = planes.width, radius = weights_.size() / 2, y = row % planes.height;
        std::vector<double> line(width + 2 * radius);
        for (std::size_t tap = 0; tap < weights_.size(); ++tap) {
            const std::size_t source = row - y + std::clamp(y + tap, radius, planes.height - 1 + radius) - radius;
            for (std::size_t x = 0; x < width; ++x)
                line[radius + x] += double{weights_[tap]} * values[source * width + x];
        }
        std::fill_n(line.begin(), radius, line[radius]);
        std::fill_n(line.rbegin(), radius, line[radius + width - 1]);
        for (std::size_t x = 0; x < width; ++x) {
            double sum = 0;
            for (std::size_t tap = 0; tap < weights_.size(); ++tap) sum += weights_[tap] * line[x + tap];
            expected_[row * width + x] = static_cast<float>(sum);
        }
    }

    std::vector<float> weights_, expected_;
};

}  // namespace clkit::ladders

#pragma once

#include <clkit/workload.hpp>

namespace clkit::ladders {

// The result is in place: make its buffer from `initial_y`.
class SaxpyProblem {
public:
    SaxpyProblem(Target& target, Random& generator, std::size_t length)
        : n(length), work(bytes(3.0 * n * sizeof(float))) {
        target.require_room<float>({n, n, n});
        host_x_ = generator.values<float>(n);
        initial_y = generator.values<float>(n);
        x = target.upload(host_x_);
    }

    const std::size_t n;
    const Work work;
    const float a = 2.7F;
    cl::Buffer x;
    std::vector<float> initial_y;

    // The sum is rounded once, and the product too unless the device fuses the two.
    void verify(Judge auto& judge, const cl::Buffer& y) const {
        judge.verify(judge.template read<float>(y), [&](std::size_t i) {
            const double product = 1.0 * a * host_x_[i];
            return Near{product + initial_y[i], roundoff<float> * (3 * std::abs(product) + std::abs(initial_y[i]))};
        });
    }

private:
    std::vector<float> host_x_;
};

}  // namespace clkit::ladders

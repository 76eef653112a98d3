#pragma once

#include <clkit/parallel.hpp>
#include <clkit/workload.hpp>

namespace clkit::ladders {

class TransposeProblem {
public:
    TransposeProblem(Target& target, Random& generator, std::size_t columns, std::size_t rows)
        : width(columns), height(rows), work(bytes(2.0 * width * height * sizeof(float))) {
        target.require_room<float>({std::uint64_t{width} * height, std::uint64_t{width} * height});
        const auto matrix = generator.values<float>(width * height);
        in = target.upload(matrix);

        // In bands of columns, or the host would miss its cache at every element.
        constexpr std::size_t band = 8;
        expected_.resize(matrix.size());
        parallel_for(divide_up(width, band), [&](std::size_t first, std::size_t last) {
            for (std::size_t left = first * band; left < last * band; left += band) {
                for (std::size_t y = 0; y < height; ++y) {
                    for (std::size_t x = left; x < std::min(left + band, width); ++x)
                        expected_[x * height + y] = matrix[y * width + x];
                }
            }
        });
    }

    const std::size_t width, height;
    const Work work;
    cl::Buffer in;

    void verify(Judge auto& judge, const cl::Buffer& out) const {
        judge.verify(judge.template read<float>(out), expected_);
    }

private:
    std::vector<float> expected_;
};

}  // namespace clkit::ladders

#pragma once

#include <clkit/parallel.hpp>
#include <clkit/workload.hpp>

namespace clkit::ladders {

class MatvecProblem {
public:
    MatvecProblem(Target& target, Random& generator, std::size_t height, std::size_t width)
        : rows(height), columns(width), work(bytes((1.0 * rows * columns + rows + columns) * sizeof(float))) {
        target.require_room<float>({std::uint64_t{rows} * columns, rows, columns});
        const auto matrix = generator.values<float>(rows * columns), vector = generator.values<float>(columns);
        a = target.upload(matrix);
        x = target.upload(vector);

        // With random signs, partial sums grow as the root of their length, and so does the sum of their roundings.
        // In any order the error is then under half a rounding of `magnitude`, as a standard deviation.
        expected_ = tabulate(rows, [&](std::size_t row) {
            double sum = 0, magnitude = 0;
            for (std::size_t i = 0; i < columns; ++i) {
                const double term = 1.0 * matrix[row * columns + i] * vector[i];
                sum += term;
                magnitude += std::abs(term);
            }
            return Near{sum, 16 * roundoff<float> * magnitude};
        });
    }

    const std::size_t rows, columns;
    const Work work;
    cl::Buffer a, x;

    void verify(Judge auto& judge, const cl::Buffer& y) const {
        judge.verify(judge.template read<float>(y), expected_);
    }

private:
    std::vector<Near> expected_;
};

}  // namespace clkit::ladders

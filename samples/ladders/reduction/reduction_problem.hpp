#pragma once

#include <clkit/workload.hpp>

#include <array>

namespace clkit::ladders {

// A bound on the rounding of a long sum is far larger than one of its terms, and would let a dropped term pass. So the
// terms are odd numbers of sixteenths, from -63 to 63: none is zero, and sums below 2^24 sixteenths are not rounded at
// all. With random signs, that is ten standard deviations of a sum of 2^31 terms. Any order gives the exact answer.
class ReductionProblem {
public:
    ReductionProblem(Target& target, Random& generator, std::size_t count)
        : n(count), work(bytes(1.0 * n * sizeof(float))) {
        std::vector<float> values(n);
        for (float& value : values) {
            const int term = 2 * generator.next(-32, 31) + 1;
            sixteenths_ += term;
            value = static_cast<float>(term) / 16;
        }
        in = target.upload(values);
    }

    const cl_uint n;
    cl::Buffer in;
    const Work work;

    void verify(Judge auto& judge, const cl::Buffer& sum) const {
        judge.verify(judge.template read<float>(sum), std::array{static_cast<double>(sixteenths_) / 16});
    }

private:
    std::int64_t sixteenths_ = 0;
};

}  // namespace clkit::ladders

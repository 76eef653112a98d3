#pragma once

#include <clkit/workload.hpp>

namespace clkit::ladders {

// Buffers hold 2 * length * batch floats. The work is counted as one read and one write of each point.
class FftProblem {
public:
    FftProblem(Target& target, Random& generator, std::size_t points, std::size_t sequences);

    const std::size_t length, batch;
    const Work work;
    cl::Buffer in;

    // `slack` is for other libraries, which may trade some accuracy for speed.
    void verify(Judge auto& judge, const cl::Buffer& out, double slack = 1) const {
        judge.verify(judge.template read<float>(out), expected_, Within{slack * bound_});
    }

private:
    std::vector<float> expected_;
    double bound_;
};

}  // namespace clkit::ladders

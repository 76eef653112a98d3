#pragma once

#include <clkit/workload.hpp>

namespace clkit::ladders {

// A spinning disc of stars, and where one step takes them. Each buffer holds 4 n floats.
class NbodyProblem {
public:
    // A million bodies are 10^12 pairs, and the host must check them all.
    static constexpr std::size_t most_bodies = 1 << 20;

    NbodyProblem(Target& target, Random& generator, std::size_t count);

    const std::size_t n;
    const Work work;
    cl::Buffer bodies, velocities;

    void verify(Judge auto& judge, const cl::Buffer& new_bodies, const cl::Buffer& new_velocities) const {
        judge.verify(judge.template read<float>(new_velocities), expected_velocities_);
        judge.verify(judge.template read<float>(new_bodies), expected_bodies_);
    }

private:
    std::vector<Near> expected_bodies_, expected_velocities_;
};

}  // namespace clkit::ladders

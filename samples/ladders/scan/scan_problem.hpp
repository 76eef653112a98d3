#pragma once

#include <clkit/workload.hpp>

#include <numeric>

namespace clkit::ladders {

class ScanProblem {
public:
    ScanProblem(Target& target, Random& generator, std::size_t count)
        : ScanProblem(target, generator.values<cl_uint>(count)) {}

    ScanProblem(Target& target, std::vector<cl_uint> values)
        : n(values.size()),
          in(target.upload(values)),
          work(bytes(2.0 * n * sizeof(cl_uint))),
          sums_(std::move(values)) {
        std::exclusive_scan(sums_.begin(), sums_.end(), sums_.begin(), cl_uint{0});
    }

    const cl_uint n;
    const cl::Buffer in;
    const Work work;

    void verify(Judge auto& judge, const cl::Buffer& out) const {
        judge.verify(judge.template read<cl_uint>(out), sums_);
    }

private:
    std::vector<cl_uint> sums_;
};

}  // namespace clkit::ladders

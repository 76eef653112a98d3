#pragma once

#include <clkit/ladder.hpp>

namespace clkit::ladders {

// y = A x, for floats, where A is stored row by row.
class Matvec {
public:
    explicit Matvec(Target& target, std::string_view rung = "tuned");

    void enqueue(cl::CommandQueue& queue, const cl::Buffer& a, const cl::Buffer& x, const cl::Buffer& y, cl_uint rows,
                 cl_uint columns);

private:
    const DeviceInfo& device_;
    std::string rung_;
    KernelCache kernels_;
};

}  // namespace clkit::ladders

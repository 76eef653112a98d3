#pragma once

#include <clkit/ladder.hpp>

namespace clkit::ladders {

// out[x * height + y] = in[y * width + x], for floats. `block` is the edge of a work-group in the first three rungs.
class Transpose {
public:
    explicit Transpose(Target& target, std::string_view rung = "tuned", std::size_t block = 16);

    void enqueue(cl::CommandQueue& queue, const cl::Buffer& in, const cl::Buffer& out, cl_uint width, cl_uint height);

private:
    const DeviceInfo& device_;
    std::string rung_;
    std::size_t block_;
    KernelCache kernels_;
};

}  // namespace clkit::ladders

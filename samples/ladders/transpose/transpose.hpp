#pragma once

#include <clkit/target.hpp>

#include <string_view>

namespace clkit::ladders {

// out[x * height + y] = in[y * width + x], for floats.
class Transpose {
public:
    explicit Transpose(Target& target, std::string_view rung = "tuned", std::size_t block = 16);

    void enqueue(cl::CommandQueue& queue, const cl::Buffer& in, const cl::Buffer& out, cl_uint width, cl_uint height);

private:
    std::size_t block_;
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl_uint> kernel_;
};

}  // namespace clkit::ladders

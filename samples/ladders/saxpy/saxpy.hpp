#pragma once

#include <clkit/ladder.hpp>

namespace clkit::ladders {

// y = a x + y, for floats.
class Saxpy {
public:
    explicit Saxpy(Target& target, std::string_view rung = "tuned");

    void enqueue(cl::CommandQueue& queue, float a, const cl::Buffer& x, const cl::Buffer& y, cl_uint n);

private:
    cl::Kernel kernel_;
    std::size_t share_ = 1;  // elements for each work-item
    std::size_t group_ = 1;
};

}  // namespace clkit::ladders

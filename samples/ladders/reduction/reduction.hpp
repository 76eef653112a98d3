#pragma once

#include <clkit/passes.hpp>

#include <array>
#include <string_view>

namespace clkit::ladders {

// sum[0] = in[0] + ... + in[n - 1], for floats, in an order that differs from rung to rung.
class Reduction {
public:
    explicit Reduction(Target& target, std::string_view rung = "tuned");

    // The queue must be in order, and n at least 1.
    void enqueue(cl::CommandQueue& queue, const cl::Buffer& in, const cl::Buffer& sum, cl_uint n);

private:
    // Every rung is one kernel that turns many values into fewer sums, launched until one is left.
    struct Rung {
        cl::Program program;
        std::size_t group;
        std::size_t values_per_sum;
        std::size_t items_per_sum;
        std::size_t most_sums = Target::most_elements;
    };
    static Rung build(Target& target, std::string_view rung);

    const Target& target_;
    Rung rung_;
    cl::Kernel reduce_;
    std::array<Scratch, 2> scratch_;
};

}  // namespace clkit::ladders

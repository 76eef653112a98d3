#pragma once

#include <clkit/target.hpp>

#include <functional>
#include <string_view>

namespace clkit::ladders {

// bins[level] = how many of the n bytes in `pixels` have that value, for 256 bins of 32 bits.
class Histogram {
public:
    static constexpr std::size_t levels = 256;

    explicit Histogram(Target& target, std::string_view rung = "tuned");

    // The queue must be in order, and n at least 1.
    void enqueue(cl::CommandQueue& queue, const cl::Buffer& pixels, const cl::Buffer& bins, cl_uint n) {
        enqueue_(queue, pixels, bins, n);
    }

private:
    std::function<void(cl::CommandQueue&, const cl::Buffer&, const cl::Buffer&, cl_uint)> enqueue_;
};

}  // namespace clkit::ladders

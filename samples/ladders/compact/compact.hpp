#pragma once

#include <clkit/target.hpp>

#include <functional>
#include <string_view>

namespace clkit::ladders {

// Copies the 32-bit unsigned integers that are below `limit` to the start of `out`, in order, and counts them.
class Compact {
public:
    explicit Compact(Target& target, std::string_view rung = "tuned");

    // The queue must be in order, n at least 1, and `out` another buffer than `in`.
    void enqueue(cl::CommandQueue& queue, const cl::Buffer& in, const cl::Buffer& out, const cl::Buffer& count,
                 cl_uint n, cl_uint limit) {
        enqueue_(queue, in, out, count, n, limit);
    }

private:
    std::function<void(cl::CommandQueue&, const cl::Buffer&, const cl::Buffer&, const cl::Buffer&, cl_uint, cl_uint)>
        enqueue_;
};

}  // namespace clkit::ladders

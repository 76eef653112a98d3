#pragma once

#include <clkit/target.hpp>

#include <functional>
#include <string_view>

namespace clkit::ladders {

// out[i] = in[0] + ... + in[i - 1], for 32-bit unsigned integers, which wrap around.
class Scan {
public:
    explicit Scan(Target& target, std::string_view rung = "tuned");

    // The queue must be in order, n at least 1, and `out` another buffer than `in`.
    void enqueue(cl::CommandQueue& queue, const cl::Buffer& in, const cl::Buffer& out, cl_uint n) {
        enqueue_(queue, in, out, n);
    }

private:
    std::function<void(cl::CommandQueue&, const cl::Buffer&, const cl::Buffer&, cl_uint)> enqueue_;
};

}  // namespace clkit::ladders

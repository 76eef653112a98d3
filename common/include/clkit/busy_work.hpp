#pragma once

#include <CL/opencl.hpp>

#include <cstdint>

namespace clkit {

// The kernel of common/kernels/busy_work.cl: in, out, steps.
using BusyWork = cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint>;

// What that kernel makes of a value. Any number of steps `a * x + c` is one such step, found here by repeated squaring.
class BusyWorkResult {
public:
    explicit BusyWorkResult(std::uint64_t steps) {
        for (cl_uint a = 1664525, c = 1013904223; steps > 0; steps /= 2, c *= a + 1, a *= a) {
            if (steps % 2 == 0) continue;
            multiplier_ *= a;
            increment_ = increment_ * a + c;
        }
    }

    cl_uint operator()(cl_uint value) const { return multiplier_ * value + increment_; }

    // As the `expected` of Sample::verify. `inputs` must outlive it.
    [[nodiscard]] auto of(const auto& inputs) const {
        return [*this, &inputs](std::size_t i) { return (*this)(inputs[i]); };
    }

private:
    cl_uint multiplier_ = 1, increment_ = 0;
};

}  // namespace clkit

#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(100, 1 << 16);
    const cl::Buffer squares = sample.output<cl_uint>(n);
    cl::KernelFunctor<cl::Buffer> square(sample.build(kernels::square), "square");
    square(cl::EnqueueArgs(sample.queue, cl::NDRange(n)), squares);
    sample.verify<cl_uint>(squares, [](std::size_t i) { return i * i; });
}

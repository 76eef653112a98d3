#include <clkit/exercise.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(100'000);
    const auto numbers = sample.random<cl_int>(n, -1000, 1000);
    const cl::Buffer in = sample.upload(numbers), out = sample.output<cl_int>(n);

    cl::KernelFunctor<cl::Buffer, cl::Buffer> square(sample.build(kernels::square), "square");
    sample.time("square", clkit::items(n), [&] { square(cl::EnqueueArgs(sample.queue, cl::NDRange(n)), in, out); });

    const auto expected = [&](std::size_t i) { return numbers[i] * numbers[i]; };
    clkit::mark<cl_int>(sample, kernels::square, out, expected,
                        "get_global_id(0) is the index of this work-item's number, and of its square");
}

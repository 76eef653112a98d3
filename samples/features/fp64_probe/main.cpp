#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 12);
    sample.require_room<double>({2 * n, 4 * n});

    // 1. The harness has asked the device. One that makes no claim is "unsupported", which is no failure.
    sample.note("advertised:      yes");

    // 2. From here on the driver has made a promise, and breaking it is a failure.
    cl::Program program;
    try {
        program = sample.build(kernels::probe);
    } catch (const cl::Error&) {
        sample.note("compiles:        NO");
        throw;
    }
    sample.note("compiles:        yes");

    // 3. A driver that quietly computes in float would count 24 bits.
    const cl::Buffer bits = sample.output<cl_int>(1);
    cl::KernelFunctor<cl_double, cl::Buffer> count_bits(program, "count_bits");
    count_bits(cl::EnqueueArgs(sample.queue, cl::NDRange(1)), 1.0, bits);
    const cl_int counted = sample.read<cl_int>(bits).front();
    sample.note("carries 53 bits: {}", counted == 53 ? "yes" : fmt::format("NO, {}", counted));
    sample.expect(counted == 53, "a double has 53 bits of precision on this device");

    // In double, OpenCL rounds these four operations correctly, so all 53 bits must equal the host's.
    const auto pairs = sample.random<double>(2 * n, 0.5, 1000);
    const cl::Buffer device_pairs = sample.upload(pairs), results = sample.output<double>(4 * n);
    cl::KernelFunctor<cl::Buffer, cl::Buffer> arithmetic(program, "arithmetic");
    sample.time("arithmetic", clkit::flops(4 * n),
                [&] { arithmetic(cl::EnqueueArgs(sample.queue, cl::NDRange(n)), device_pairs, results); });
    sample.verify<double>(results, [&](std::size_t i) {
        const double x = pairs[i / 4 * 2], y = pairs[i / 4 * 2 + 1];
        return std::array{x + y, x * y, x / y, std::sqrt(x)}[i % 4];
    });
}

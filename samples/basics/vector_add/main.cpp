#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 20);
    sample.require_room<float>({n, n, n});
    const auto a = sample.random<float>(n), b = sample.random<float>(n);

    // Kernels cannot see the host's memory, so the inputs are copied into buffers.
    const cl::Buffer device_a(sample.queue, a.begin(), a.end(), /*readOnly=*/true);
    const cl::Buffer device_b(sample.queue, b.begin(), b.end(), /*readOnly=*/true);
    const cl::Buffer device_sum = sample.output<float>(n);  // poisoned, so a kernel that never ran cannot pass

    // One work-item for each element; the driver picks the work-group size.
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer> add(sample.build(kernels::add), "add");
    sample.time("add", clkit::bytes(3 * n * sizeof(float)),
                [&] { add(cl::EnqueueArgs(sample.queue, cl::NDRange(n)), device_a, device_b, device_sum); });

    // OpenCL rounds a float addition just as the host does, so the sums are equal to the last bit.
    sample.verify<float>(device_sum, [&](std::size_t i) { return a[i] + b[i]; }, clkit::Ulps{0});
}

#include <clkit/sample.hpp>

#include <memory>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 16);
    const auto start = sample.random<cl_uint>(n);
    const std::size_t bytes = n * sizeof(cl_uint);

    // An ordinary pointer, which means the same on the host and on the device.
    auto* numbers = static_cast<cl_uint*>(clSVMAlloc(sample.context(), CL_MEM_READ_WRITE, bytes, 0));
    if (numbers == nullptr)
        throw clkit::Failure("SVM is advertised, but clSVMAlloc gave no memory for {} bytes", bytes);
    // clSVMFree does not wait for commands that still use the memory.
    const std::shared_ptr<void> owner(numbers, [&](void* memory) {
        clFinish(sample.queue());
        clSVMFree(sample.context(), memory);
    });

    // Coarse-grained memory belongs to one side at a time. Mapping gives it to the host, and unmapping gives it back.
    const auto fill = [&] {
        sample.queue.enqueueMapSVM(numbers, CL_TRUE, CL_MAP_WRITE, bytes);
        std::ranges::copy(start, numbers);
        sample.queue.enqueueUnmapSVM(numbers);
    };

    cl::Kernel kernel(sample.build(kernels::triple), "triple_plus_one");
    kernel.setArg(0, numbers);  // calls clSetKernelArgSVMPointer
    sample.time(
        "kernel", clkit::bytes(2 * bytes),
        [&] { sample.queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(n)); }, fill);

    // The blocking map waits for the kernel, and brings its writes to the host.
    sample.queue.enqueueMapSVM(numbers, CL_TRUE, CL_MAP_READ, bytes);
    sample.verify(std::span(numbers, n), [&](std::size_t i) { return 3 * start[i] + 1; });
    sample.queue.enqueueUnmapSVM(numbers);
}

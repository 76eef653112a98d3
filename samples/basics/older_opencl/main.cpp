#include <clkit/sample.hpp>

#include <bit>

#include "kernels.hpp"

namespace {

// Until 3.0, a device took every language up to its newest. A 3.0 device lists them, and most leave out 2.0.
bool takes_language(const clkit::DeviceInfo& device, int version) {
    if (device.version >= 300) return std::ranges::find(device.c_versions, version) != device.c_versions.end();
    return version <= std::min(device.c_version, device.version);
}

}  // namespace

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 16);
    sample.require_room<cl_uint>({n, n, n});
    auto values = sample.random<cl_uint>(n);
    for (cl_uint& value : values) value = value >> (value % 32) << (value % 7);  // some become zero
    const cl::Buffer in = sample.upload(values), ones = sample.output<cl_uint>(n), lowest = sample.output<cl_int>(n);
    const std::vector<cl_int> none(n, -1);

    sample.for_each_variant([&](const std::string& name) {
        const int version = clkit::parse_version(name);
        if (!takes_language(sample.info, version)) throw clkit::Unsupported("this device has no OpenCL C {}", name);

        // Without -cl-std, even a 3.0 device compiles OpenCL C 1.2.
        const cl::Program program = sample.build(kernels::bits, "-cl-std=CL" + name);
        cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer> inspect(program, "inspect");

        sample.time(name, clkit::items(n), [&] {
            // The loader has every function, so a program links. Calling one that the driver lacks may crash.
            if (version >= 120 && sample.info.platform_version >= 120) {
                sample.queue.enqueueFillBuffer(lowest, cl_int{-1}, 0, n * sizeof(cl_int));
            } else {
                sample.queue.enqueueWriteBuffer(lowest, CL_TRUE, 0, n * sizeof(cl_int), none.data());
            }
            inspect(cl::EnqueueArgs(sample.queue, cl::NDRange(n)), in, ones, lowest);
        });
        sample.verify<cl_int>(lowest, [&](std::size_t i) { return values[i] == 0 ? -1 : std::countr_zero(values[i]); });
        sample.verify<cl_uint>(ones, [&](std::size_t i) { return std::popcount(values[i]); });
    });
}

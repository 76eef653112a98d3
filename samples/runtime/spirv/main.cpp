#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

cl::Program load(clkit::Sample& sample, const clkit::Source& module) {
    // The call is part of OpenCL 2.1. Older platforms have it as an extension, with the same parameters.
    auto* create = &clCreateProgramWithIL;
    if (sample.info.version < 210) {
        const cl::Platform platform(sample.device.getInfo<CL_DEVICE_PLATFORM>());
        const char* name = "clCreateProgramWithILKHR";
        create = reinterpret_cast<decltype(create)>(clGetExtensionFunctionAddressForPlatform(platform(), name));
        if (create == nullptr) throw clkit::Failure("the driver advertises SPIR-V, and has no {}", name);
    }
    cl_int status = CL_SUCCESS;
    cl::Program program(create(sample.context(), module.bytes, module.size, &status));
    if (status != CL_SUCCESS) throw cl::Error(status, "clCreateProgramWithIL");
    program.build(sample.device);  // from SPIR-V to this device's machine code
    return program;
}

}  // namespace

void run(clkit::Sample& sample) {
    const std::size_t width = sample.size(512), height = sample.size_y(width);
    sample.require_room<float>({std::uint64_t{width} * height, std::uint64_t{width} * height});
    const auto matrix = sample.random<float>(width * height);
    const cl::Buffer in = sample.upload(matrix), out = sample.output<float>(matrix.size());

    // A module fixes the size of a pointer, so there are two.
    const clkit::Source& module = sample.info.address_bits == 64 ? kernels::transpose64 : kernels::transpose32;
    sample.note("{}: {} bytes of SPIR-V 1.0", module.file, module.size);
    const clkit::Stopwatch building;
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl_uint> transpose(load(sample, module), "transpose");
    sample.build_seconds += building.seconds();

    sample.time("transpose", clkit::bytes(2 * matrix.size() * sizeof(float)),
                [&] { transpose(cl::EnqueueArgs(sample.queue, cl::NDRange(width, height)), in, out, width, height); });
    sample.verify<float>(out, [&](std::size_t i) { return matrix[i % height * width + i / height]; });
}

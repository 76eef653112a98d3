#include <clkit/sample.hpp>

#include "kernels.hpp"

// The C calls, because older releases of the bindings cannot pass headers to the compiler.
namespace {

cl::Program compile(clkit::Sample& sample, const clkit::Source& file) {
    // A header is a program that is never compiled, and the name that #include knows it by. No file is opened.
    const cl::Program header(sample.context, sample.program_text({kernels::header}));
    const char* header_name = "roots.h";

    cl::Program object(sample.context, sample.program_text({file}));
    const cl_int status =
        clCompileProgram(object(), 1, &sample.device(), "", 1, &header(), &header_name, nullptr, nullptr);
    if (status != CL_SUCCESS)
        throw cl::BuildError(status, "clCompileProgram", object.getBuildInfo<CL_PROGRAM_BUILD_LOG>());
    return object;
}

cl::Program link_programs(clkit::Sample& sample, const std::vector<cl_program>& inputs, const char* options) {
    cl_int status = CL_SUCCESS;
    cl::Program linked(clLinkProgram(sample.context(), 1, &sample.device(), options, inputs.size(), inputs.data(),
                                     nullptr, nullptr, &status));
    if (status == CL_SUCCESS) return linked;
    if (linked() == nullptr) throw cl::Error(status, "clLinkProgram");  // and so there is no log
    throw cl::BuildError(status, "clLinkProgram", linked.getBuildInfo<CL_PROGRAM_BUILD_LOG>());
}

}  // namespace

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 16);
    sample.require_room<cl_uint>({n, n});
    const auto values = sample.random<cl_uint>(n);
    const cl::Buffer in = sample.upload(values), out = sample.output<cl_uint>(n);

    const clkit::Stopwatch building;
    const cl::Program library_object = compile(sample, kernels::library), user_object = compile(sample, kernels::user);
    const cl::Program library = link_programs(sample, {library_object()}, "-create-library");
    const cl::Program program = link_programs(sample, {user_object(), library()}, "");
    sample.build_seconds += building.seconds();

    cl::KernelFunctor<cl::Buffer, cl::Buffer> roots(program, "roots");
    sample.time("roots", clkit::items(n), [&] { roots(cl::EnqueueArgs(sample.queue, cl::NDRange(n)), in, out); });
    // A double holds any 32-bit number exactly, and its root is correctly rounded.
    sample.verify<cl_uint>(
        out, [&](std::size_t i) { return static_cast<cl_uint>(std::sqrt(static_cast<double>(values[i]))); });
}

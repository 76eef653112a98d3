#include <clkit/text.hpp>
#include <clkit/worker.hpp>

#include <filesystem>

namespace clkit {
namespace {

Json kernels_of(cl::Program& program, const cl::Device& device) {
    Json list = Json::array();
    cl_uint count = 0;
    // Some drivers count a program with no kernel as an error.
    if (clCreateKernelsInProgram(program(), 0, nullptr, &count) == CL_SUCCESS && count == 0) return list;
    std::vector<cl::Kernel> kernels;
    program.createKernels(&kernels);
    for (const auto& kernel : kernels) {
        list.push_back(
            {{"name", trim(kernel.getInfo<CL_KERNEL_FUNCTION_NAME>())},
             {"largest_group", kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device)},
             {"preferred_multiple", kernel.getWorkGroupInfo<CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE>(device)},
             {"local_memory", kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device)},
             {"private_memory", kernel.getWorkGroupInfo<CL_KERNEL_PRIVATE_MEM_SIZE>(device)}});
    }
    return list;
}

Json build(const cl::Context& context, const cl::Device& device, const Json& file, const std::string& options) {
    std::filesystem::current_path(file.at("folder").get<std::string>());
    Json outcome{{"log", ""}, {"code", CL_SUCCESS}, {"call", ""}, {"kernels", Json::array()}};
    try {
        cl::Program program(context, file.at("text").get<std::string>());
        cl_device_id id = device();
        const cl_int status = clBuildProgram(program(), 1, &id, options.c_str(), nullptr, nullptr);
        outcome["log"] = trim(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device));
        if (status != CL_SUCCESS) throw cl::Error(status, "clBuildProgram");
        // PoCL puts off making machine code until a launch, or until it is asked for the binary.
        std::size_t binary_size = 0;
        clGetProgramInfo(program(), CL_PROGRAM_BINARY_SIZES, sizeof binary_size, &binary_size, nullptr);
        outcome["kernels"] = kernels_of(program, device);
    } catch (const cl::Error& error) {
        outcome["call"] = error.what();
        outcome["code"] = error.err();
    }
    return outcome;
}

void build_all(const Json& request) {
    const cl::Device device = inventory().handles.at(requested_device(request.at("device")).index);
    const cl::Context context(device);
    report({{"ready", true}});
    for (const auto& file : request.at("files")) report(build(context, device, file, request.at("options")));
}

}  // namespace
}  // namespace clkit

int main() { clkit::serve(clkit::build_all); }

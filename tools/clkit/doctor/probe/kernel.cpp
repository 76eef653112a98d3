#include <clkit/text.hpp>

#include <fmt/format.h>

#include <array>
#include <numeric>

#include "doctor/probe/library.hpp"

namespace clkit::doctor {
namespace {

using Values = std::array<cl_uint, 64>;

cl_program build(Library& library, cl_context context, cl_device_id device) {
    constexpr std::size_t most_log_bytes = 2000;
    // The constant is new each time, so that no cache can answer for the compiler.
    const std::string source = fmt::format(
        "__constant ulong unique = {}UL;\n"
        "__kernel void triple(__global uint* v) {{ v[get_global_id(0)] = 3 * v[get_global_id(0)] + 1; }}\n",
        uv_hrtime() % 1000000000);
    const char* text = source.c_str();
    cl_int code = CL_SUCCESS;
    cl_program program = CLKIT_CALL(library, clCreateProgramWithSource)(context, 1, &text, nullptr, &code);
    require(code);
    code = CLKIT_CALL(library, clBuildProgram)(program, 1, &device, "", nullptr, nullptr);
    if (code == CL_SUCCESS) return program;

    Refusal refusal{.code = code};
    Outcome of_log;
    library.attempt(of_log, [&] {
        const std::string log = answer_of([&](auto... rest) {
            return CLKIT_CALL(library, clGetProgramBuildInfo)(program, device, CL_PROGRAM_BUILD_LOG, rest...);
        });
        refusal.text = trim(log).substr(0, most_log_bytes);
    });
    throw Refusal(refusal);
}

void verify(const Values& values) {
    for (cl_uint i = 0; i < values.size(); ++i) {
        if (values[i] == 3 * i + 1) continue;
        throw Refusal{.text = fmt::format("Every call succeeded, but the result is wrong: element {} is {}, not {}.", i,
                                          values[i], 3 * i + 1)};
    }
}

}  // namespace

void run_kernel(Library& library, cl_platform_id platform, cl_device_id device) {
    library.use(platform);
    Values values{};
    std::iota(values.begin(), values.end(), 0);
    const std::size_t count = values.size();
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform),
                                                0};

    cl_int code = CL_SUCCESS;
    cl_context context = CLKIT_CALL(library, clCreateContext)(properties, 1, &device, nullptr, nullptr, &code);
    require(code);
    cl_command_queue queue = CLKIT_CALL(library, clCreateCommandQueue)(context, device, 0, &code);
    require(code);
    cl_mem buffer = CLKIT_CALL(library, clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR | CL_MEM_READ_WRITE,
                                                        sizeof values, values.data(), &code);
    require(code);
    cl_program program = build(library, context, device);
    cl_kernel kernel = CLKIT_CALL(library, clCreateKernel)(program, "triple", &code);
    require(code);
    require(CLKIT_CALL(library, clSetKernelArg)(kernel, 0, sizeof(cl_mem), static_cast<const void*>(&buffer)));
    require(
        CLKIT_CALL(library, clEnqueueNDRangeKernel)(queue, kernel, 1, nullptr, &count, nullptr, 0, nullptr, nullptr));
    require(CLKIT_CALL(library, clFinish)(queue));
    values.fill(0);
    require(CLKIT_CALL(library, clEnqueueReadBuffer)(queue, buffer, CL_TRUE, 0, sizeof values, values.data(), 0,
                                                     nullptr, nullptr));
    verify(values);

    CLKIT_CALL(library, clReleaseKernel)(kernel);
    CLKIT_CALL(library, clReleaseProgram)(program);
    CLKIT_CALL(library, clReleaseMemObject)(buffer);
    CLKIT_CALL(library, clReleaseCommandQueue)(queue);
    CLKIT_CALL(library, clReleaseContext)(context);
}

}  // namespace clkit::doctor

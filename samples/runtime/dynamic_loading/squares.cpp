#include "squares.hpp"

#define CL_USE_DEPRECATED_OPENCL_1_2_APIS  // the oldest calls are the ones that every loader has
#include <CL/cl.h>

#include <memory>
#include <stdexcept>

#ifdef _WIN32
#include <windows.h>
#define OPEN_LIBRARY(name) LoadLibraryA(name)
#define FIND_SYMBOL(library, name) reinterpret_cast<void*>(GetProcAddress(library, name))
#else
#include <dlfcn.h>
#define OPEN_LIBRARY(name) dlopen(name, RTLD_NOW)
#define FIND_SYMBOL(library, name) dlsym(library, name)
#endif

// CL(clFinish) is that function of `library`. The header gives its type, and decltype leaves nothing to link.
#define CL(function) reinterpret_cast<decltype(&(function))>(found(FIND_SYMBOL(library, #function), #function))

namespace {

void* found(void* symbol, const std::string& name) {
    return symbol != nullptr ? symbol : throw std::runtime_error("the loader has no " + name);
}

void check(cl_int status, const std::string& step) {
    if (status != CL_SUCCESS) throw std::runtime_error(step + " failed with " + std::to_string(status));
}

// Checks the status of the call that made `handle`, and releases it at the end of the scope.
auto own(auto* handle, auto release, const cl_int& status, const std::string& step) {
    check(status, step);
    return std::unique_ptr<std::remove_pointer_t<decltype(handle)>, decltype(release)>(handle, release);
}

void square_on_device(std::vector<std::uint32_t>& values, const std::string& loader, unsigned platform,
                      unsigned index) {
    // Never closed: drivers leave threads and exit handlers behind.
    auto* const library = OPEN_LIBRARY(loader.c_str());
    if (library == nullptr) throw std::runtime_error(loader + " cannot be loaded");

    // A loader is not a driver, and a driver is not a device.
    std::vector<cl_platform_id> platforms(platform + 1);
    std::vector<cl_device_id> devices(index + 1);
    CL(clGetPlatformIDs)(platforms.size(), platforms.data(), nullptr);
    if (platforms.back() == nullptr) throw std::runtime_error("the loader finds no driver");
    CL(clGetDeviceIDs)(platforms.back(), CL_DEVICE_TYPE_ALL, devices.size(), devices.data(), nullptr);
    cl_device_id device = devices.back();
    if (device == nullptr) throw std::runtime_error("the driver has no device");

    const char* source = "kernel void square(global uint* out) { uint i = get_global_id(0); out[i] = i * i; }";
    const std::size_t count = values.size(), size = count * sizeof(cl_uint);
    cl_int status = CL_SUCCESS;
    const auto context = own(CL(clCreateContext)(nullptr, 1, &device, nullptr, nullptr, &status), CL(clReleaseContext),
                             status, "clCreateContext");
    const auto queue = own(CL(clCreateCommandQueue)(context.get(), device, 0, &status), CL(clReleaseCommandQueue),
                           status, "clCreateCommandQueue");
    const auto buffer = own(CL(clCreateBuffer)(context.get(), CL_MEM_COPY_HOST_PTR, size, values.data(), &status),
                            CL(clReleaseMemObject), status, "clCreateBuffer");
    const auto program = own(CL(clCreateProgramWithSource)(context.get(), 1, &source, nullptr, &status),
                             CL(clReleaseProgram), status, "clCreateProgramWithSource");
    check(CL(clBuildProgram)(program.get(), 1, &device, "", nullptr, nullptr), "clBuildProgram");
    const auto kernel =
        own(CL(clCreateKernel)(program.get(), "square", &status), CL(clReleaseKernel), status, "clCreateKernel");

    cl_mem out = buffer.get();
    check(CL(clSetKernelArg)(kernel.get(), 0, sizeof(cl_mem), &out), "clSetKernelArg");
    check(CL(clEnqueueNDRangeKernel)(queue.get(), kernel.get(), 1, nullptr, &count, nullptr, 0, nullptr, nullptr),
          "clEnqueueNDRangeKernel");
    check(CL(clEnqueueReadBuffer)(queue.get(), out, CL_TRUE, 0, size, values.data(), 0, nullptr, nullptr),
          "clEnqueueReadBuffer");
}

}  // namespace

Squares compute_squares(std::size_t count, const char* loader, unsigned platform, unsigned device) {
    Squares squares{std::vector<std::uint32_t>(count, UINT32_MAX), ""};
    try {
        square_on_device(squares.values, loader, platform, device);
    } catch (const std::runtime_error& reason) {
        squares.why_not_opencl = reason.what();
        for (std::uint32_t i = 0; i < count; ++i) squares.values[i] = i * i;
    }
    return squares;
}

// With mock_driver.cpp, a loader of mock drivers that has no call newer than OpenCL 1.2.

#include <CL/cl.h>
#include <dlfcn.h>
#include <glob.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

namespace {

std::vector<cl_platform_id> registered_platforms() {
    std::vector<cl_platform_id> platforms;
    const char* folder = std::getenv("OCL_ICD_VENDORS");
    glob_t files{};
    glob((std::string(folder != nullptr ? folder : "") + "/*.icd").c_str(), 0, nullptr, &files);
    for (std::size_t i = 0; i < files.gl_pathc; ++i) {
        std::string library;
        std::getline(std::ifstream(files.gl_pathv[i]), library);
        void* list = dlsym(dlopen(library.c_str(), RTLD_LAZY), "clIcdGetPlatformIDsKHR");
        reinterpret_cast<decltype(&clGetPlatformIDs)>(list)(1, &platforms.emplace_back(), nullptr);
    }
    globfree(&files);
    return platforms;
}

}  // namespace

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
    const char* setting = std::getenv("MOCK_LOADER_FAULT");
    const std::string fault = setting != nullptr ? setting : "";
    if (fault == "crash") std::abort();
    const auto found = fault == "blind" ? std::vector<cl_platform_id>{} : registered_platforms();
    if (fault == "sorting" && found.size() > 1 && std::getenv("OCL_ICD_PLATFORM_SORT") == nullptr) std::abort();
    std::copy_n(found.begin(), std::min<std::size_t>(room, found.size()), platforms);
    if (count != nullptr) *count = static_cast<cl_uint>(found.size());
    return CL_SUCCESS;
}

// By this call, a loader is known to have OpenCL 1.2.
cl_mem clCreateImage(cl_context /*context*/, cl_mem_flags /*flags*/, const cl_image_format* /*format*/,
                     const cl_image_desc* /*description*/, void* /*data*/, cl_int* /*code*/) {
    std::abort();
}

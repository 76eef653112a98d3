// A loader layer whose compiler, on the first device only, does what a word in the source says.

#include <unistd.h>

#include <cstdio>

#include "faults/layer.hpp"

void plant_faults(cl_icd_dispatch& calls, std::string_view /*fault*/) {
    calls.clBuildProgram = [](cl_program program, cl_uint count, const cl_device_id* devices, auto... rest) {
        char text[1024] = "";
        driver.clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof text, text, nullptr);
        cl_device_id first = nullptr;
        driver.clGetDeviceIDs(nullptr, CL_DEVICE_TYPE_ALL, 1, &first, nullptr);
        const std::string_view source = devices[0] == first ? text : "";
        if (source.contains("abort")) {
            std::fputs("Assertion <a & b> failed\n", stderr);
            std::abort();
        }
        if (source.contains("exit")) std::exit(0);
        if (source.contains("hang")) pause();
        return driver.clBuildProgram(program, count, devices, rest...);
    };
}

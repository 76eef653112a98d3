#pragma once

#include <clkit/device_info.hpp>
#include <clkit/errors.hpp>

#include <CL/opencl.hpp>

#include <vector>

namespace clkit {

struct Inventory {
    std::vector<DeviceInfo> devices;
    std::vector<cl::Device> handles;    // by DeviceInfo::index
    std::vector<std::string> problems;  // platforms and devices that were left out, and why
};

// Every device of every platform, asked once for the process.
const Inventory& inventory();

// Leaves the indices at zero. Serves sub-devices too.
DeviceInfo query_device(const cl::Device& device);

// The exception that is being handled, as an Error. An OpenCL error gains its name, its build log and a hint.
Error current_error();

}  // namespace clkit

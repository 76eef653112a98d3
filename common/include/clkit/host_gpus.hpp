#pragma once

#include <clkit/device_info.hpp>

#include <span>
#include <string>
#include <vector>

namespace clkit {

// A GPU that the operating system sees, whether or not OpenCL does.
struct HostGpu {
    std::string address;  // on the PCI bus
    unsigned vendor_id = 0;
    unsigned device_id = 0;
    std::string name;
    std::string kernel_driver;
};

// Where /sys, /proc and /dev are found: CLKIT_SYSROOT, with which tests stand in for other machines, else nothing.
std::string system_root();

// The GPUs that can compute. Display-only chips are left out. Empty where there is no sysfs.
std::vector<HostGpu> host_gpus();

// A sentence for the user if the machine has a GPU while none of `devices` is one, else nothing.
std::string cpu_only_notice(std::span<const DeviceInfo> devices);

}  // namespace clkit

#pragma once

#include <clkit/device_info.hpp>

#include <string>
#include <vector>

namespace clkit {

struct Discovery {
    std::vector<DeviceInfo> devices;
    std::vector<std::string> problems;  // platforms that gave no device, and why
};

// Asks a worker for the devices. Throws, pointing to the doctor, if there is no loader or a driver crashes or hangs.
Discovery discover_devices(double deadline = 20);

}  // namespace clkit

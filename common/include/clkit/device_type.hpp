#pragma once

#include <bit>
#include <cstdint>

namespace clkit {

// DeviceInfo::type for a value of CL_DEVICE_TYPE.
constexpr const char* device_type_name(std::uint64_t type) {
    constexpr std::uint64_t cpu = 2, gpu = 4, accelerator = 8;
    // Only a simulator claims to be several kinds at once.
    if (std::popcount(type & (cpu | gpu | accelerator)) > 1) return "simulator";
    if ((type & gpu) != 0) return "gpu";
    if ((type & cpu) != 0) return "cpu";
    return (type & accelerator) != 0 ? "accelerator" : "custom";
}

}  // namespace clkit

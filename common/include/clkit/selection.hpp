#pragma once

#include <clkit/device_info.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clkit {

inline constexpr std::string_view device_flag_help =
    "gpu, cpu, accelerator, all, an index, PLATFORM:DEVICE, or part of a device's or platform's name";

// What the user chose: --device, else CLKIT_DEVICE. Empty if neither says anything.
std::string device_spec(const std::optional<std::string>& flag);

// Every device that `spec` names, the best first. An empty spec names them all. Throws if that leaves none, or if a
// name fits unlike devices.
std::vector<DeviceInfo> matching_devices(std::span<const DeviceInfo> devices, std::string_view spec);

// The best of the matching devices, or all of them if the spec is "all".
std::vector<DeviceInfo> chosen_devices(std::span<const DeviceInfo> devices, std::string_view spec);

// One line for each device: its index and its title.
std::string device_listing(std::span<const DeviceInfo> devices);

}  // namespace clkit

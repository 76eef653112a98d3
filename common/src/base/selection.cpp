#include <clkit/errors.hpp>
#include <clkit/selection.hpp>
#include <clkit/text.hpp>

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace clkit {
namespace {

// Lower is better.
auto rank(const DeviceInfo& device) {
    const int kind = device.is_gpu()                ? (device.unified_memory ? 1 : 0)
                     : device.type == "accelerator" ? 2
                     : device.is_cpu()              ? 3
                                                    : 4;
    // Microsoft's layer offers a second, slower way to a GPU that has its own driver.
    const bool is_layered = device.platform == "OpenCLOn12";
    return std::tuple(!device.available || !device.has_compiler, is_layered && kind == 0 ? 1 : kind, is_layered,
                      -device.version / 100, device.index);
}

// Longer numbers are parts of names, such as 4090.
bool is_index(std::string_view text) {
    return !text.empty() && text.size() <= 2 && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// Whether the device is of that type or in that place. Nothing if the spec is neither, and so part of a name.
std::optional<bool> fits_type_or_place(const DeviceInfo& device, const std::string& spec) {
    if (spec.empty() || spec == "all") return true;
    if (spec == "cpu") return device.is_cpu() || device.is_simulator();
    if (spec == "gpu" || spec == "accelerator") return device.type == spec;
    if (is_index(spec)) return device.index == std::stoul(spec);
    const auto parts = split(spec, ":");
    if (parts.size() == 2 && is_index(parts[0]) && is_index(parts[1])) {
        return device.platform_index == std::stoul(parts[0]) && device.index_in_platform == std::stoul(parts[1]);
    }
    return std::nullopt;
}

bool fits_name(const DeviceInfo& device, const std::string& part) {
    const std::string platform = lower(device.platform);
    if (part == "pocl" && platform == "portable computing language") return true;
    return lower(device.name).contains(part) || lower(device.board).contains(part) || platform.contains(part);
}

}  // namespace

std::string device_spec(const std::optional<std::string>& flag) {
    if (flag && trim(*flag).empty()) throw UsageError("--device is empty: give {}", device_flag_help);
    const char* variable = std::getenv("CLKIT_DEVICE");
    return std::string(trim(flag.value_or(variable != nullptr ? variable : "")));
}

std::vector<DeviceInfo> matching_devices(std::span<const DeviceInfo> devices, std::string_view spec) {
    if (devices.empty()) throw NoDevice("no OpenCL device was found. Run `clkit doctor` to learn why");
    const std::string wanted = lower(trim(spec));

    std::vector<DeviceInfo> found;
    for (const auto& device : devices) {
        if (fits_type_or_place(device, wanted).value_or(fits_name(device, wanted))) found.push_back(device);
    }
    if (found.empty()) {
        throw NoDevice("no device matches '{}'. The devices are:\n{}If one is missing, run `clkit doctor`",
                       printable(spec), device_listing(devices));
    }
    const auto is_like_first = [&](const auto& device) { return device.title() == found.front().title(); };
    if (!fits_type_or_place(found.front(), wanted).has_value() && !std::ranges::all_of(found, is_like_first)) {
        throw UsageError("'{}' matches different devices:\n{}Choose one by its index", printable(spec),
                         device_listing(found));
    }
    std::ranges::sort(found, {}, rank);
    return found;
}

std::vector<DeviceInfo> chosen_devices(std::span<const DeviceInfo> devices, std::string_view spec) {
    auto found = matching_devices(devices, spec);
    if (lower(trim(spec)) != "all") found.resize(1);
    return found;
}

std::string device_listing(std::span<const DeviceInfo> devices) {
    std::string listing;
    for (const auto& device : devices) {
        listing += fmt::format("  {}  {}:{}  {}\n", device.index, device.platform_index, device.index_in_platform,
                               device.title());
    }
    return listing;
}

}  // namespace clkit

#include "command.hpp"

#include <clkit/features.hpp>
#include <clkit/json.hpp>
#include <clkit/selection.hpp>
#include <clkit/text.hpp>

#include <algorithm>

#include "devices/discovery.hpp"

namespace clkit {
namespace {

constexpr std::size_t process_bits = sizeof(void*) * 8;

std::string feature_table(const std::vector<DeviceInfo>& devices) {
    std::vector<std::vector<std::string>> rows;
    const auto add_row = [&](std::string_view label, const std::function<std::string(const DeviceInfo&)>& cell) {
        auto& row = rows.emplace_back(1, std::string(label));
        for (const auto& device : devices) row.push_back(printable(cell(device)));
    };
    const auto memory = [](std::uint64_t bytes) { return format_bytes(static_cast<double>(bytes)); };
    add_row("device", [](const auto& device) { return std::to_string(device.index); });
    add_row("driver", [](const auto& device) { return device.driver; });
    add_row("OpenCL C", [](const auto& device) { return format_version(language_version(device)); });
    add_row("compute units", [](const auto& device) { return std::to_string(device.compute_units); });
    add_row("memory", [&](const auto& device) { return memory(device.global_memory); });
    add_row("largest buffer", [&](const auto& device) { return memory(device.max_allocation); });
    add_row("local memory", [&](const auto& device) { return memory(device.local_memory); });
    add_row("largest work-group", [](const auto& device) { return std::to_string(device.max_group_size); });
    for (const Feature feature : all_features()) {
        add_row(feature_name(feature), [&](const auto& device) { return offers(device, feature) ? "yes" : "-"; });
    }
    return table(rows);
}

Json devices_json(const std::vector<DeviceInfo>& devices) {
    Json list = Json::array();
    for (const auto& device : devices) {
        Json& entry = list.emplace_back(device_summary(device));
        entry["features"] = offered_feature_names(device);
        entry["details"] = device;
    }
    return list;
}

Exit show_devices(const Arguments& arguments) {
    const auto [all, problems] = discover_devices();
    auto devices = all.empty() ? all : matching_devices(all, arguments.value("device").value_or(""));
    std::ranges::sort(devices, {}, &DeviceInfo::index);

    if (arguments.has("json")) {
        fmt::print("{}",
                   document_text(
                       {{"devices", devices_json(devices)}, {"problems", problems}, {"process_bits", process_bits}}));
        return devices.empty() ? Exit::no_device : Exit::passed;
    }
    for (const auto& problem : problems) fmt::print("Note: {}.\n", printable(problem));
    const auto best = matching_devices(all, "").front();
    fmt::print("As this {}-bit process sees them (index, PLATFORM:DEVICE, name):\n{}\n{}\n", process_bits,
               device_listing(devices), indent(feature_table(devices)));
    fmt::print("Samples choose device {} by themselves. These are the drivers' claims: `clkit check` tests them.\n",
               best.index);
    return Exit::passed;
}

}  // namespace

Command devices_command() {
    return {.name = "devices", .summary = "List the devices and what each advertises", .run = show_devices};
}

}  // namespace clkit

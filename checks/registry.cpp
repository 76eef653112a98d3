#include <clkit/text.hpp>

#include <algorithm>
#include <set>

#include "checks/runner.hpp"

namespace clkit::checks {
namespace {

auto& areas() {
    static std::vector<void (*)(Registry&)> all;
    return all;
}

// Lists the needs that `device` lacks, or all of them if there is no device.
std::string list_needs(const Needs& needs, const DeviceInfo* device) {
    std::vector<std::string> names;
    for (const Feature feature : needs.features) {
        if (device == nullptr || !offers(*device, feature)) names.emplace_back(feature_name(feature));
    }
    for (const auto& extension : needs.extensions) {
        if (device == nullptr || !device->has_extension(extension)) names.push_back(extension);
    }
    for (const auto& macro : needs.c_features) {
        if (device == nullptr || !device->has_c_feature(macro)) names.push_back(macro);
    }
    const int language = device == nullptr ? 0 : language_version(*device);
    const int version =
        device == nullptr ? 0 : std::min({device->version, device->platform_version, CL_TARGET_OPENCL_VERSION});
    if (needs.language > language) names.push_back("OpenCL C " + format_version(needs.language));
    if (needs.version > version) names.push_back("OpenCL " + format_version(needs.version));
    return join(names);
}

// Extensions that are another name for a feature.
constexpr std::pair<std::string_view, Feature> extensions_of_features[] = {
    {"cl_khr_fp64", Feature::fp64},
    {"cl_khr_fp16", Feature::fp16},
    {"cles_khr_int64", Feature::int64},
    {"cl_khr_int64_base_atomics", Feature::int64_atomics},
    {"cl_ext_float_atomics", Feature::float_atomics},
    {"cl_khr_image2d_from_buffer", Feature::image_from_buffer},
    {"cl_khr_3d_image_writes", Feature::image_3d_writes},
    {"cl_khr_depth_images", Feature::depth_images},
    {"cl_khr_subgroups", Feature::subgroups},
    {"cl_khr_il_program", Feature::spirv},
    {"cl_khr_command_buffer", Feature::command_buffer}};

}  // namespace

Area::Area(void (*add_checks)(Registry&)) { areas().push_back(add_checks); }

const std::vector<Check>& all_checks() {
    static const Registry registry = [] {
        Registry filled;
        for (const auto add_checks : areas()) add_checks(filled);
        std::ranges::sort(filled.checks, {}, &Check::id);
        const auto twin = std::ranges::adjacent_find(filled.checks, {}, &Check::id);
        if (twin != filled.checks.end()) throw Failure("two checks have the id {}", twin->id);
        return filled;
    }();
    return registry.checks;
}

std::string describe(const Needs& needs) { return list_needs(needs, nullptr); }

std::string missing(const Needs& needs, const DeviceInfo& device) { return list_needs(needs, &device); }

std::vector<std::string> untested(const DeviceInfo& device) {
    // Nearly every check uses the host calls of its version.
    std::set<std::string_view> used{feature_name(Feature::opencl_1_2), feature_name(Feature::opencl_2)};
    for (const Check& check : all_checks()) {
        if (!missing(check.needs, device).empty()) continue;
        for (const Feature feature : check.needs.features) used.insert(feature_name(feature));
        used.insert(check.needs.extensions.begin(), check.needs.extensions.end());
    }
    for (const auto& [extension, feature] : extensions_of_features) {
        if (used.contains(feature_name(feature))) used.insert(extension);
    }
    auto names = offered_feature_names(device);
    names.insert(names.end(), device.extensions.begin(), device.extensions.end());
    std::erase_if(names, [&](const std::string& name) { return used.contains(name); });
    return names;
}

}  // namespace clkit::checks

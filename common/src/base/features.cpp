#include <clkit/errors.hpp>
#include <clkit/features.hpp>
#include <clkit/text.hpp>

#include <algorithm>

namespace clkit {
namespace {

// In the order of the enumeration.
constexpr std::string_view names[] = {"opencl_1_2",
                                      "opencl_2",
                                      "int64",
                                      "fp64",
                                      "fp16",
                                      "int64_atomics",
                                      "c11_atomics",
                                      "c11_device_atomics",
                                      "float_atomics",
                                      "images",
                                      "image_from_buffer",
                                      "image_3d_writes",
                                      "read_write_images",
                                      "depth_images",
                                      "svm",
                                      "svm_fine",
                                      "svm_system",
                                      "svm_atomics",
                                      "pipes",
                                      "device_enqueue",
                                      "generic_address_space",
                                      "program_scope_globals",
                                      "subgroups",
                                      "work_group_collectives",
                                      "non_uniform_groups",
                                      "printf",
                                      "linker",
                                      "spirv",
                                      "sub_devices",
                                      "out_of_order",
                                      "command_buffer",
                                      "gl_sharing"};
static_assert(std::size(names) == static_cast<std::size_t>(Feature::gl_sharing) + 1);

// The bits of CL_DEVICE_SVM_CAPABILITIES, which 1.2 headers do not name, and of CL_DEVICE_QUEUE_PROPERTIES.
constexpr std::uint64_t coarse_buffer = 1, fine_buffer = 2, fine_system = 4, atomics = 8;
constexpr std::uint64_t out_of_order_execution = 1;

}  // namespace

bool offers(const DeviceInfo& device, Feature feature) {
    const bool api_2 = CL_TARGET_OPENCL_VERSION >= 200 && device.platform_version >= 200;
    const int language = language_version(device);
    const auto has = [&](std::string_view extension) { return device.has_extension(extension); };
    // OpenCL 2.x mandates what 3.0 made optional and gave a query.
    const auto since_2 = [&](bool answer_of_3) { return device.version >= 300 ? answer_of_3 : language >= 200; };
    // A 1.2 device may claim SVM. The calls exist if its platform has them.
    const auto claims = [&](std::uint64_t bits) { return api_2 && (device.svm_capabilities & bits) != 0; };

    switch (feature) {
        using enum Feature;
        case opencl_1_2: return device.version >= 120 && device.platform_version >= 120;
        case opencl_2: return api_2 && device.version >= 200;
        case int64:
            return !device.embedded_profile || has("cles_khr_int64") || device.has_c_feature("__opencl_c_int64");
        case fp64: return has("cl_khr_fp64") || (device.version >= 120 && device.double_config != 0);
        case fp16: return has("cl_khr_fp16");
        case int64_atomics: return has("cl_khr_int64_base_atomics");
        case c11_atomics: return language >= 200;
        case c11_device_atomics:
            return since_2(device.has_c_feature("__opencl_c_atomic_order_seq_cst") &&
                           device.has_c_feature("__opencl_c_atomic_scope_device"));
        case float_atomics: return has("cl_ext_float_atomics") && language >= 200;
        case images: return device.image_support;
        case image_from_buffer: return device.image_support && (has("cl_khr_image2d_from_buffer") || since_2(false));
        case image_3d_writes: return device.image_support && (has("cl_khr_3d_image_writes") || since_2(false));
        case read_write_images: return device.image_support && since_2(device.max_read_write_images > 0);
        case depth_images: return device.image_support && (has("cl_khr_depth_images") || since_2(false));
        case svm: return claims(coarse_buffer) || (api_2 && device.version >= 200 && device.version < 300);
        case svm_fine: return claims(fine_buffer);
        case svm_system: return claims(fine_system);
        case svm_atomics: return claims(atomics) && claims(fine_buffer | fine_system);
        case pipes: return api_2 && since_2(device.pipe_support);
        case device_enqueue: return api_2 && since_2(device.device_enqueue_capabilities != 0);
        case generic_address_space: return since_2(device.generic_address_space);
        case program_scope_globals: return since_2(device.max_global_variable_size > 0);
        case subgroups:
            return language >= 200 && (has("cl_khr_subgroups") || device.has_c_feature("__opencl_c_subgroups"));
        case work_group_collectives: return since_2(device.work_group_collectives);
        case non_uniform_groups: return since_2(device.non_uniform_groups);
        case printf: return language >= 120;
        case linker: return device.version >= 120 && device.has_linker;
        case spirv:
            return CL_TARGET_OPENCL_VERSION >= 210 &&
                   std::ranges::any_of(device.il_versions, [](const auto& il) { return il.starts_with("SPIR-V"); });
        case sub_devices: return device.version >= 120 && device.max_sub_devices > 1;
        case out_of_order: return (device.queue_properties & out_of_order_execution) != 0;
        case command_buffer: return api_2 && has("cl_khr_command_buffer");
        case gl_sharing: return has("cl_khr_gl_sharing") || has("cl_APPLE_gl_sharing");
    }
    return false;
}

int language_version(const DeviceInfo& device) {
    // A 3.0 device names its newest *compatible* language in the old query, often 1.2, and the rest in a new one.
    if (device.version >= 300 && std::ranges::find(device.c_versions, 300) != device.c_versions.end()) return 300;
    return std::clamp(std::min(device.c_version, device.version), 110, 300);
}

std::string language_option(const DeviceInfo& device) {
    return "-cl-std=CL" + format_version(language_version(device));
}

std::vector<Feature> all_features() {
    std::vector<Feature> features(std::size(names));
    for (std::size_t i = 0; i < features.size(); ++i) features[i] = static_cast<Feature>(i);
    return features;
}

std::string_view feature_name(Feature feature) { return names[static_cast<std::size_t>(feature)]; }

Feature parse_feature(std::string_view name) {
    std::string wanted = lower(trim(name));
    std::ranges::replace(wanted, '-', '_');
    const auto* found = std::ranges::find(names, wanted);
    if (found != std::end(names)) return static_cast<Feature>(found - std::begin(names));
    const std::vector<std::string> known(std::begin(names), std::end(names));
    throw UsageError("unknown feature '{}'.{} The features are: {}", printable(name), suggestion(wanted, known),
                     join(known));
}

std::vector<std::string> offered_feature_names(const DeviceInfo& device) {
    std::vector<std::string> offered;
    for (const Feature feature : all_features()) {
        if (offers(device, feature)) offered.emplace_back(feature_name(feature));
    }
    return offered;
}

}  // namespace clkit

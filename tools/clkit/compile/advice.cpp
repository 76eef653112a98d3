#include "compile/advice.hpp"

#include <clkit/features.hpp>
#include <clkit/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace clkit::compile {
namespace {

struct Symptom {
    Feature feature;
    std::string_view description;
    std::string_view signs;  // in a compiler's message, with | between them
    bool needs_language_2 = false;
};

constexpr Symptom symptoms[] = {
    {Feature::fp64, "double precision", "fp64|'double| double'"},
    {Feature::fp16, "half precision", "fp16|'half| half'"},
    {Feature::int64_atomics, "64-bit atomics", "int64_base_atomics|'atom_|'atomic_long'|'atomic_ulong'"},
    {Feature::c11_atomics, "C11 atomics", "'atomic_int'|'atomic_uint'|'atomic_flag'|'atomic_fetch_|'memory_order",
     true},
    {Feature::c11_device_atomics, "sequentially consistent atomics across the device",
     "'memory_order_seq_cst'|'memory_scope_device'|'atomic_fetch_add'|'atomic_load'|'atomic_store'", true},
    {Feature::images, "images", "__opencl_c_images|image1d_|image2d_|image3d_|'read_image|'write_image"},
    {Feature::image_3d_writes, "writes to 3D images", "3d_image_writes"},
    {Feature::read_write_images, "images that a kernel both reads and writes", "'read_write'|'__read_write'", true},
    {Feature::depth_images, "depth images", "image2d_depth_t"},
    {Feature::pipes, "pipes", "'pipe'|_pipe'|__opencl_c_pipes", true},
    {Feature::device_enqueue, "kernels that enqueue kernels",
     "'enqueue_kernel'|'queue_t'|'get_default_queue'|'ndrange_|blocks support", true},
    {Feature::generic_address_space, "the generic address space",
     "'generic'|'__generic'|'to_global'|'to_local'|'to_private'", true},
    {Feature::program_scope_globals, "global variables", "program scope variable must reside in constant", true},
    {Feature::subgroups, "sub-groups", "'sub_group_|_sub_group|cl_khr_subgroups", true},
    {Feature::work_group_collectives, "work-group functions",
     "'work_group_reduce|'work_group_scan|'work_group_broadcast'|'work_group_all'|'work_group_any'", true},
    {Feature::printf, "printf", "'printf'"},
};

// The first error that shows the symptom. Older compilers only warn of an unknown function, and fail to link it.
const Diagnostic* first_with(const Symptom& symptom, const std::vector<Diagnostic>& diagnostics) {
    for (const auto& diagnostic : diagnostics) {
        if (diagnostic.severity != "error" && !diagnostic.message.starts_with("implicit declaration")) continue;
        for (std::size_t start = 0; start < symptom.signs.size();) {
            const auto sign = symptom.signs.substr(start, symptom.signs.find('|', start) - start);
            if (diagnostic.message.contains(sign)) return &diagnostic;
            start += sign.size() + 1;
        }
    }
    return nullptr;
}

std::vector<std::string> languages_of(const DeviceInfo& device) {
    std::vector<std::string> names;
    for (const int version : {110, 120, 200, 300, 310}) {
        const bool is_offered =
            device.version >= 300 ? std::ranges::count(device.c_versions, version) > 0 : version <= device.c_version;
        if (is_offered) names.push_back("CL" + format_version(version));
    }
    return names;
}

void explain_failure(Build& build, const DeviceInfo& device, const SourceFile& file, const Recipe& recipe) {
    std::vector<Diagnostic> notes;
    const bool asks_for_language_2 = parse_version(recipe.language) >= 200;
    for (const auto& symptom : symptoms) {
        const Diagnostic* error = first_with(symptom, build.diagnostics);
        if (error == nullptr) continue;
        std::string message;
        if (!offers(device, symptom.feature)) {
            build.lacks.emplace_back(feature_name(symptom.feature));
            message = fmt::format("this needs {} ({}), which the device does not offer", symptom.description,
                                  build.lacks.back());
        } else if (symptom.needs_language_2 && !asks_for_language_2) {
            message = fmt::format("the device offers {} with {}", symptom.description, language_option(device));
        } else {
            continue;
        }
        notes.push_back({error->file, error->line, error->column, "note", message});
    }
    const auto languages = languages_of(device);
    if (parse_version(recipe.language) > 100 && !recipe.language.contains("++") &&
        std::ranges::find(languages, recipe.language) == languages.end()) {
        notes.push_back({.file = file.path,
                         .severity = "note",
                         .message = fmt::format("the device does not offer -cl-std={}, only {}", recipe.language,
                                                join(languages))});
    }
    build.diagnostics.insert(build.diagnostics.end(), notes.begin(), notes.end());
}

}  // namespace

void add_advice(Build& build, const DeviceInfo& device, const SourceFile& file, const Recipe& recipe) {
    if (build.status == Build::Status::failed) explain_failure(build, device, file, recipe);
    for (const auto& kernel : build.kernels) {
        if (kernel.local_memory <= device.local_memory) continue;
        build.diagnostics.push_back(
            {.file = file.path,
             .severity = "warning",
             .message = fmt::format("kernel {} cannot be launched: it needs {} of local memory, and the device has {}",
                                    kernel.name, format_bytes(static_cast<double>(kernel.local_memory)),
                                    format_bytes(static_cast<double>(device.local_memory)))});
    }
}

}  // namespace clkit::compile

#include "doctor/drivers.hpp"

#include <clkit/text.hpp>

#include <algorithm>

namespace clkit::doctor {

Family family_of(const Registration& driver) {
    using enum Family;
    constexpr std::pair<std::string_view, Family> marks[] = {
        {"portable computing", pocl},   {"pocl", pocl},
        {"rusticl", rusticl},           {"clover", clover},
        {"mesaopencl", clover},         {"nvidia", nvidia_gpu},
        {"nvopencl", nvidia_gpu},       {"amdocl", amd_gpu},
        {"amd accel", amd_gpu},         {"igdrcl", intel_gpu},
        {"opencl graphics", intel_gpu}, {"hd graphics", intel_gpu}};
    const std::string platform = driver.alone.platforms.empty() ? "" : driver.alone.platforms.front().name;
    for (const std::string& name : {lower(platform), lower(file_name(driver.library))}) {
        for (const auto& [mark, family] : marks) {
            if (name.contains(mark)) return family;
        }
    }
    return unknown;
}

bool is_meant_for(Family family, unsigned vendor_id) {
    switch (family) {
        case Family::nvidia_gpu: return vendor_id == nvidia;
        case Family::amd_gpu:
        case Family::clover: return vendor_id == amd;
        case Family::intel_gpu: return vendor_id == intel;
        case Family::rusticl: return vendor_id == amd || vendor_id == intel;
        default: return false;
    }
}

bool steers_loader(std::string_view variable) {
    return variable.starts_with("OCL_ICD_") || variable.starts_with("OPENCL_");
}

bool steers_drivers(std::string_view variable) {
    constexpr std::string_view prefixes[] = {"POCL_",       "RUSTICL_",    "CLOVER_", "LP_CL",
                                             "OCLGRIND_",   "CL_CONFIG_",  "HSA_",    "AMD_OCL_",
                                             "GPU_DEVICE_", "ZE_AFFINITY", "NEORead", "LD_PRELOAD"};
    return (variable.ends_with("_VISIBLE_DEVICES")) ||
           std::ranges::any_of(prefixes, [&](auto prefix) { return variable.starts_with(prefix); });
}

}  // namespace clkit::doctor

#pragma once

#include <map>
#include <optional>
#include <string>

namespace clkit {

// The environment in which drivers neither read nor keep compiled programs.
inline std::map<std::string, std::optional<std::string>> driver_caches_off() {
    return {{"AMD_COMGR_CACHE", "0"},
            {"CUDA_CACHE_DISABLE", "1"},
            {"MESA_SHADER_CACHE_DISABLE", "true"},
            {"NEO_CACHE_PERSISTENT", "0"},
            {"POCL_KERNEL_CACHE", "0"}};
}

}  // namespace clkit

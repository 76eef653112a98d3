#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

// What bench measures, in its order. Saved reports are matched by these names.
namespace clkit::bench {

inline constexpr std::string_view ceiling_names[] = {
    "fp32",   "fp64",     "fp64_matrix",   "int32",           "memory_read",   "memory_copy",
    "upload", "download", "upload_pinned", "download_pinned", "launch_latency"};

inline constexpr std::string_view workload_names[] = {"matmul",    "matmul_double", "nbody", "matvec",  "transpose",
                                                      "saxpy",     "reduction",     "scan",  "compact", "radix_sort",
                                                      "histogram", "blur",          "fft"};

inline bool is_ceiling(std::string_view name) { return std::ranges::count(ceiling_names, name) > 0; }

// The name as it stands in `names`, from any letter case. Throws a UsageError that names `flag` and the choices.
std::string known_name(std::string_view flag, std::string_view text, const std::vector<std::string>& names);

}  // namespace clkit::bench

#pragma once

#include <string_view>

namespace clkit::checks {

// The step that the runner announces before it builds a batch's program. It is in a header of its own because the
// scheduler, which has no OpenCL, acts on it.
inline constexpr std::string_view building_step = "building the program";

}  // namespace clkit::checks

#pragma once

#include <clkit/device_info.hpp>

namespace clkit {

// Mesa's software renderer inlines every call, and its compile time grows far faster than the kernel: ten seconds for
// one function at all vector widths. That is slow and not wrong, so it gets small programs, lest it seem to hang.
inline bool compiles_slowly(const DeviceInfo& device) { return device.name.starts_with("llvmpipe"); }

}  // namespace clkit

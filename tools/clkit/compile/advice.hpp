#pragma once

#include "compile/build.hpp"

namespace clkit::compile {

// Says in plain words what the file asks of the device and the device does not have.
void add_advice(Build& build, const DeviceInfo& device, const SourceFile& file, const Recipe& recipe);

}  // namespace clkit::compile

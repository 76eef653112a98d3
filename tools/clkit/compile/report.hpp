#pragma once

#include <clkit/errors.hpp>

#include <string>
#include <vector>

#include "compile/build.hpp"

namespace clkit::compile {

struct Report {
    std::vector<SourceFile> files;
    std::vector<std::string> flags;
    std::vector<DeviceBuilds> devices;

    [[nodiscard]] Exit exit() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string json() const;
    [[nodiscard]] std::string junit() const;
};

}  // namespace clkit::compile

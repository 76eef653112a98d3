#include "support/paths.hpp"

#include <uv.h>

#include <string>

namespace clkit {

std::filesystem::path programs_folder() {
    std::string own_path(4096, '\0');
    std::size_t size = own_path.size();
    own_path.resize(uv_exepath(own_path.data(), &size) == 0 ? size : 0);
    const auto beside = std::filesystem::path(own_path).parent_path();
    const auto installed = beside.parent_path() / "libexec" / "clkit";
    return std::filesystem::is_directory(installed) ? installed : beside;
}

std::filesystem::path program_path(std::string_view name) {
    auto path = programs_folder() / name;
#ifdef _WIN32
    path += ".exe";
#endif
    return path;
}

}  // namespace clkit

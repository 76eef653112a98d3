#include <clkit/errors.hpp>

#include <algorithm>

#include "kernels.hpp"

namespace clkit::checks {

// Declared in check.hpp, which is slow to compile.
std::string kernel_text(std::string_view file, std::string_view section) {
    static constexpr Source files[] = {CLKIT_KERNEL_FILES};
    const auto* found = std::ranges::find(files, file, &Source::file);
    if (found == std::end(files)) throw Failure("there is no kernel file {}", file);

    const std::string_view text = found->text();
    const std::size_t start = section.empty() ? 0 : text.find(fmt::format("// section: {}\n", section));
    if (start == std::string_view::npos) throw Failure("{} has no section '{}'", file, section);
    return std::string(text.substr(start, text.find("// section: ", start + 1) - start)) + "\n";
}

}  // namespace clkit::checks

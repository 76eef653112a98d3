#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compile/recipe.hpp"

namespace clkit::compile {

struct Diagnostic {
    std::string file;
    unsigned line = 0;  // 0 for one about the whole file
    unsigned column = 0;
    std::string severity;  // error, warning or note
    std::string message;

    // "file:line:column: severity: message"
    [[nodiscard]] std::string text() const;
    bool operator==(const Diagnostic&) const = default;
};

// The messages of a build log that name a place, in any driver's format, under the user's own file names.
std::vector<Diagnostic> parse_log(std::string_view log, const SourceFile& file, const Recipe& recipe);

// The line of source that a diagnostic points to, or nothing if it cannot be read.
std::string source_line(const Diagnostic& diagnostic, const SourceFile& file);

}  // namespace clkit::compile

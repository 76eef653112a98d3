#pragma once

#include <string_view>

namespace clkit {

// In the pattern, * stands for any text and ? for any letter.
bool glob_fits(std::string_view text, std::string_view pattern);

// Whether the pattern fits the whole id, or its first few parts: "memory/copy" fits "memory/copy/rect".
bool id_fits(std::string_view id, std::string_view pattern);

inline std::string_view area_of(std::string_view id) { return id.substr(0, id.find('/')); }

}  // namespace clkit

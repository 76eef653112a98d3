#pragma once

#include <cstddef>
#include <string_view>

namespace clkit {

// A file that clkit_embed built into the program.
struct Source {
    std::string_view owner;
    std::string_view file;
    const unsigned char* bytes;
    std::size_t size;

    [[nodiscard]] std::string_view text() const { return {reinterpret_cast<const char*>(bytes), size}; }
};

}  // namespace clkit

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clkit {

// What a sample's call of clkit_add_sample says. common/cmake/ClkitSample.cmake explains each field.
struct Declaration {
    std::string name, topic, path, summary;
    std::vector<std::string> required, replaces, sizes, options, variants;
    std::string default_variant, input, output;
    bool offers_double = false;
    bool is_ladder = false;
    bool has_kernel = true;
};

Declaration parse_declaration(std::string_view json);

}  // namespace clkit

#pragma once

#include <clkit/declaration.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace clkit {

// Every sample of this build, by topic and then by name.
const std::vector<Declaration>& catalogue();

// The APP SDK names of a sample, without the flags that they imply.
std::vector<std::string> old_names(const Declaration& sample);

struct NamedSample {
    Declaration sample;
    std::vector<std::string> implied_flags;
};

// By its name or an APP SDK name, in any letter case. Throws a UsageError that suggests the nearest name.
NamedSample find_sample(std::string_view name);

}  // namespace clkit

#pragma once

#include <string>
#include <vector>

#include "doctor/facts.hpp"

// The facts that need no driver to be loaded.
namespace clkit::doctor {

Machine survey_machine();

// Where PoCL keeps its kernels, under these variables.
std::string pocl_cache_folder(const Variables& variables);

// The loader that the samples get under these changes to the environment, or `chosen` if that is not empty.
Loader survey_loader(const Machine& machine, const std::string& chosen, const Changes& changes = {});

// Adds where the loader looks, every registration there and elsewhere, and the layers.
void survey_registrations(Facts& facts);

// In the 32- and the 64-bit view. Empty on other systems than Windows.
std::vector<RegistryValue> survey_registry();

}  // namespace clkit::doctor

#pragma once

#include <filesystem>
#include <string_view>

// Where clkit's other files are, in a build tree or in an installed tree that may have been moved.
namespace clkit {

// The folder of the workers, the samples and their libraries.
std::filesystem::path programs_folder();

// A worker or a sample in that folder, with the system's suffix.
std::filesystem::path program_path(std::string_view name);

}  // namespace clkit

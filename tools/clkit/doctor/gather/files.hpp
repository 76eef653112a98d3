#pragma once

#include <string>
#include <string_view>

#include "doctor/facts.hpp"

// Looking at files. Nothing here throws, blocks or writes.
namespace clkit::doctor {

File inspect(const std::string& path);

// The start of a regular file; nothing for any other kind.
std::string head_of(const std::string& path, std::size_t most_bytes = 4096);

// The paths in a folder, sorted.
Strings entries_of(const std::string& folder);

// Why a driver could not keep and load compiled kernels in this folder, which it would first create. Empty if it could.
std::string cache_problem(const std::string& folder);

// Where the system looks for a library that is named without a folder, in order.
Strings library_folders(const Machine& machine);

// The files of that name in `folders`, each once. Links that lead nowhere are among them.
std::vector<File> files_named(const std::string& name, const Strings& folders);

// The file that the system would try for this name or path.
File locate_library(const std::string& name, const Machine& machine);

// Libraries of that name, or else of another version, in and below the folders round `nearby` and where vendors
// install.
Strings search_for_library(const std::string& name, const Strings& nearby, const Machine& machine);

}  // namespace clkit::doctor

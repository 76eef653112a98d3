#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Files that users name. Each function throws a UsageError with the path and the cause.
namespace clkit {

std::string read_file(const std::string& path, std::size_t most_bytes);

// As read_file, without a byte order mark and with LF line ends. Refuses what is not text.
std::string read_text_file(const std::string& path, std::size_t most_bytes);

// Finds out now that write_file will work later, and leaves the file as it is.
void require_writable(const std::string& path);

// A file that is already there keeps its contents unless all of the new ones were written.
void write_file(const std::string& path, std::string_view contents);

}  // namespace clkit

#pragma once

#include <cstdint>
#include <string_view>

// Numbers as people type them after a flag.
namespace clkit {

// Reads 1048576, 1M, 1e6 or 2^20. Throws a UsageError that names `flag` unless it is whole and within the limits.
std::uint64_t parse_count(std::string_view flag, std::string_view text, std::uint64_t least, std::uint64_t most);

// Reads 20, 0.5, 20s, 5m or 1h.
double parse_seconds(std::string_view flag, std::string_view text);

}  // namespace clkit

#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clkit {

std::string lower(std::string_view text);
std::string_view trim(std::string_view text);

// The trimmed, non-empty parts between any of the separators.
std::vector<std::string> split(std::string_view text, std::string_view separators = " \t\r\n");
std::string join(std::span<const std::string> parts, std::string_view separator = ", ");

// Puts `prefix` before every line.
std::string indent(std::string_view text, std::string_view prefix = "  ");

// Spells out control characters other than newlines and tabs, so that a driver's text cannot steer the terminal.
std::string printable(std::string_view text);

// " Did you mean NAME?" for the nearest of `names`, or nothing if none is near.
std::string suggestion(std::string_view misspelt, std::span<const std::string> names);

// Rows as columns that line up.
std::string table(const std::vector<std::vector<std::string>>& rows);

std::string format_bytes(double bytes);
std::string format_seconds(double seconds);

}  // namespace clkit

#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace clkit {

enum class Colour { red = 31, green = 32, yellow = 33, bold = 1, faint = 2 };

// Coloured only if standard output is a terminal and NO_COLOR is not set.
std::string paint(Colour colour, std::string_view text);

// A line on standard error that is drawn over and over, and only on a terminal.
void show_status(std::string_view text);
void show_progress(std::size_t done, std::size_t total, std::string_view label);
void clear_status();

}  // namespace clkit

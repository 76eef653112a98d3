#include "support/terminal.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace clkit {
namespace {

bool is_terminal(int file) {
    const char* kind = std::getenv("TERM");
    return uv_guess_handle(file) == UV_TTY && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace

std::string paint(Colour colour, std::string_view text) {
    const char* no_colour = std::getenv("NO_COLOR");
    if (!is_terminal(1) || (no_colour != nullptr && *no_colour != '\0')) return std::string(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

void show_status(std::string_view text) {
    if (!is_terminal(2)) return;
    std::fflush(stdout);
    // A line that wraps cannot be drawn over.
    fmt::print(stderr, "\r{:79.79}\r", text);
}

void show_progress(std::size_t done, std::size_t total, std::string_view label) {
    constexpr std::size_t width = 24;
    const std::string bar(std::min(width, width * done / std::max<std::size_t>(total, 1)), '#');
    show_status(fmt::format("[{:{}}] {}/{} {}", bar, width, done, total, label));
}

void clear_status() { show_status(""); }

}  // namespace clkit

#pragma once

#include <string_view>

// A worker's line to the clkit command that started it. Drivers write to standard output, so results cannot.
namespace clkit::channel {

inline constexpr int descriptor = 3;
inline constexpr const char* variable = "CLKIT_CHANNEL";

// Connects, if clkit started this process. From then on the process does not outlive clkit.
void open();

// Sends one line of JSON, or nothing if no one listens. Safe in a signal handler.
void send(std::string_view line);

// Writes all of `text` to a file descriptor, past every buffer.
void write_all(int file, std::string_view text);

}  // namespace clkit::channel

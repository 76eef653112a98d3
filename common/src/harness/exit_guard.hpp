#pragma once

#include <clkit/errors.hpp>

#include <string>
#include <string_view>

// A driver may crash, or call exit(0), in any call. These make sure that only a verdict ends the process well.
namespace clkit {

// From now on any other end is exit code 1. If `json` is not empty, it is the document for that case, and standard
// output is kept for the document alone: what the driver prints goes to standard error.
void guard_exit(std::string json);

// Call before each step that may crash or hang. Tells `clkit run` that the sample is alive, and `message` too.
void show_progress(std::string_view message = "{}");

// Prints `last_text` on the real standard output and ends the process.
[[noreturn]] void deliver_verdict(Exit exit, std::string_view last_text);

}  // namespace clkit

#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/process.hpp"

// Runs the user's program as if clkit were not there. run_process cannot: it resets signals and adds a channel.
namespace clkit::trace {

// The program has our files, terminal, signal mask and ignored signals, and is sent the signals that we are.
// Throws a UsageError if it cannot be started.
Ending run_program(std::vector<std::string> command, const std::map<std::string, std::string>& variables);

// Dies of the signal that the program died of, or else returns its exit code.
int end_like(const Ending& ending);

}  // namespace clkit::trace

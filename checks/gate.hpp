#pragma once

#include "checks/check.hpp"

namespace clkit::checks {

// Enqueues one command with these events, without blocking.
using Command = std::function<void(const std::vector<cl::Event>* wait_for, cl::Event* done)>;

// Runs a command to its end, in one of two ways: with no events, or held back by a user event, which it must wait for,
// and with an event of its own, which must be of `type`.
void carry_out(Run& run, bool with_events, cl_command_type type, const Command& command);

}  // namespace clkit::checks

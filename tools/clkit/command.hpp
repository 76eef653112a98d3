#pragma once

#include <clkit/errors.hpp>
#include <clkit/options.hpp>

#include <span>
#include <string>
#include <vector>

namespace clkit {

struct Command {
    std::string name;
    std::string operands;  // as the usage line shows them
    std::string summary;
    std::vector<Flag> flags;  // beside --device, --json and --help, which every command has

    // One of these is set. An Error that it throws is printed, as JSON under --json, and gives the exit code.
    Exit (*run)(const Arguments&) = nullptr;
    int (*run_unparsed)(std::span<const std::string> words) = nullptr;  // for those that pass flags on
};

// A command's own flags and the common ones.
std::vector<Flag> flags_of(const Command& command);
std::string help_of(const Command& command);

Command summary_command();
Command bench_command();
Command check_command();
Command compare_command();
Command compile_command();
Command devices_command();
Command doctor_command();
Command list_command();
Command new_command();
Command load_command();
Command run_command();
Command trace_command();

}  // namespace clkit

#include <clkit/json.hpp>
#include <clkit/text.hpp>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "command.hpp"

namespace clkit {
namespace {

std::vector<Command> all_commands() {
    std::vector<Command> commands;
    commands.push_back(summary_command());
    commands.push_back(devices_command());
    commands.push_back(doctor_command());
    commands.push_back(list_command());
    commands.push_back(run_command());
    commands.push_back(check_command());
    commands.push_back(bench_command());
    commands.push_back(load_command());
    commands.push_back(compare_command());
    commands.push_back(compile_command());
    commands.push_back(trace_command());
    commands.push_back(new_command());
    return commands;
}

std::string overview(const std::vector<Command>& commands) {
    std::vector<std::vector<std::string>> rows;
    for (const auto& command : commands) {
        rows.push_back({"clkit " + join(split(command.name + " " + command.operands), " "), command.summary});
    }
    return "OpenCL samples, smoke tests and diagnostics.\n\n" + indent(table(rows)) +
           "\n`clkit COMMAND --help` lists a command's flags.\n";
}

int dispatch(std::span<const std::string> words) {
    const auto commands = all_commands();
    const std::string first = words.empty() ? "" : lower(trim(words.front()));
    if (first == "help" || first == "--help" || first == "-h") {
        fmt::print("{}", overview(commands));
        return 0;
    }
    if (first == "--version" || first == "-v") {
        fmt::print("clkit {}\n", version());
        return 0;
    }

    // Bare `clkit`, with or without flags, is the command that has no name.
    const std::string name = first.starts_with('-') ? "" : first;
    const auto command = std::ranges::find(commands, name, &Command::name);
    if (command == commands.end()) {
        std::vector<std::string> names(commands.size());
        std::ranges::transform(commands, names.begin(), &Command::name);
        throw UsageError("unknown command '{}'.{} See `clkit --help`", printable(name), suggestion(name, names));
    }
    if (!name.empty()) words = words.subspan(1);
    if (command->run_unparsed != nullptr) return command->run_unparsed(words);

    const Arguments arguments(flags_of(*command), words);
    if (arguments.has("help")) {
        fmt::print("{}", help_of(*command));
        return 0;
    }
    if (command->operands.empty()) arguments.refuse_operands();
    return static_cast<int>(command->run(arguments));
}

int report_error(std::span<const std::string> words, const Error& error) {
    // What follows "--" belongs to another program.
    const auto end = std::ranges::find(words, "--");
    if (std::find(words.begin(), end, "--json") != end) {
        fmt::print("{}", document_text({{"status", "error"}, {"reason", error.what()}}));
    } else {
        std::fflush(stdout);
        fmt::print(stderr, "Error: {}\n", printable(error.what()));
    }
    return static_cast<int>(error.exit);
}

}  // namespace
}  // namespace clkit

// NOLINTNEXTLINE(bugprone-exception-escape): only if printing the error fails too
int main(int argc, char** argv) {
#ifndef _WIN32
    // A worker may die before it has read its request. A handler, unlike SIG_IGN, is not passed on to children.
    if (std::signal(SIGPIPE, [](int /*signal*/) {}) == SIG_IGN) std::signal(SIGPIPE, SIG_IGN);
#endif
    const std::vector<std::string> words(argv + 1, argv + argc);
    try {
        return clkit::dispatch(words);
    } catch (const clkit::Error& error) {
        return clkit::report_error(words, error);
    } catch (const std::exception& error) {
        return clkit::report_error(words, {clkit::Exit::failed, error.what()});
    }
}

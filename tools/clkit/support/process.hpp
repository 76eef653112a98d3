#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clkit {

struct Process {
    std::vector<std::string> command;
    std::map<std::string, std::optional<std::string>> environment;  // changes to ours; no value unsets
    std::string input;                                              // its standard input

    // How many seconds it may stay silent on the channel before it is killed; 0 for no limit.
    double deadline = 20;

    // Gives it our own standard streams, in place of `input` and Ending::output.
    bool shares_streams = false;

    // Called with each line from the channel. It may change the deadline, which then starts anew.
    std::function<void(std::string_view line, double& deadline)> on_line;
};

struct Ending {
    enum class Kind { exited, signalled, timed_out, not_started };
    Kind kind = Kind::not_started;
    int code = 0;         // the exit code, the signal, or libuv's error
    double deadline = 0;  // the one that was in force
    std::string output;   // the last 64 KiB of standard output and standard error together

    // "crashed with SIGSEGV", "exited with code 0", "did not answer within 20 s"
    [[nodiscard]] std::string describe() const;

    // The last few lines of the output.
    [[nodiscard]] std::string last_words() const;
};

// Runs a process to its end, and leaves none of its children behind. Several threads may call this at once.
Ending run_process(const Process& process);

// "SIGSEGV" for 11.
std::string signal_name(int signal);

}  // namespace clkit

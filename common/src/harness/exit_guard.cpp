#include "exit_guard.hpp"

#include <clkit/channel.hpp>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <unistd.h>
#endif
#ifdef __linux__
#include <sys/syscall.h>
#endif

namespace clkit {
namespace {

constexpr int standard_output = 1, standard_error = 2;

int real_output = standard_output;
int guarded_process = 0;  // drivers fork, and their children may exit as they like
const std::string* failure_json = nullptr;

// Signal handlers call this, so it allocates nothing.
void fail_if_guarded(std::string_view what_happened) {
    if (guarded_process != getpid()) return;
    guarded_process = 0;
    for (const auto part :
         {std::string_view("Failed: "), what_happened,
          std::string_view(" before the result was verified.\n"
                           "Hint: `clkit doctor` and `clkit check` tell whether the driver is at fault.\n")}) {
        channel::write_all(standard_error, part);
    }
    channel::write_all(real_output, *failure_json);
    channel::send(R"({"exit":1})");
    std::_Exit(static_cast<int>(Exit::failed));
}

void on_early_exit() { fail_if_guarded("the driver ended the process"); }

void on_crash(int signal) {
    fail_if_guarded(signal == SIGSEGV   ? "the process crashed (SIGSEGV)"
                    : signal == SIGABRT ? "the process aborted (SIGABRT)"
                    : signal == SIGILL  ? "the process crashed (SIGILL)"
                    : signal == SIGFPE  ? "the process crashed (SIGFPE)"
                                        : "the process crashed");
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

void guard_exit(std::string json) {
    if (!json.empty()) {
        real_output = dup(standard_output);
        dup2(standard_error, standard_output);
    }
    // Never destroyed, because it is needed while exit handlers run.
    failure_json = new std::string(std::move(json));
    guarded_process = getpid();
    std::atexit(on_early_exit);
    for (const int signal : {SIGSEGV, SIGABRT, SIGILL, SIGFPE}) std::signal(signal, on_crash);
#ifndef _WIN32
    for (const int signal : {SIGBUS, SIGTRAP}) std::signal(signal, on_crash);
#endif
}

void show_progress(std::string_view message) {
    // The LLVM inside many drivers takes this signal over, and does not pass it on.
    std::signal(SIGABRT, on_crash);
    channel::send(message);
}

void deliver_verdict(Exit exit, std::string_view last_text) {
    guarded_process = 0;
    std::fflush(nullptr);
    channel::write_all(real_output, last_text);
    channel::send(fmt::format(R"({{"exit":{}}})", static_cast<int>(exit)));
    // A driver's exit handlers could only crash, hang or change the code.
    std::_Exit(static_cast<int>(exit));
}

}  // namespace clkit

#ifdef __linux__
// These run no exit handlers, so the only way to see a driver call them is to stand in for the C library's.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" void _exit(int status) {
    clkit::on_early_exit();
    for (;;) syscall(SYS_exit_group, status);
}
extern "C" void _Exit(int status) noexcept { _exit(status); }
extern "C" void quick_exit(int status) noexcept { _exit(status); }
// NOLINTEND(bugprone-reserved-identifier)
#endif

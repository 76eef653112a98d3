#include "trace/program.hpp"

#include <clkit/errors.hpp>
#include <clkit/text.hpp>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>

namespace clkit::trace {
namespace {

// While it lives, signals wait for sigwaitinfo. Those of job control still stop us together with the program.
class HeldSignals {
public:
    HeldSignals() {
        sigfillset(&held_);
        for (const int signal : {SIGTSTP, SIGTTIN, SIGTTOU}) sigdelset(&held_, signal);
        sigprocmask(SIG_BLOCK, &held_, &earlier_mask_);
        earlier_handler_ = std::signal(SIGCHLD, SIG_DFL);  // if it is ignored, there is no exit code to wait for
    }
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;

    // A Ctrl-C that ended the program must not end us before the report.
    ~HeldSignals() {
        const timespec no_time{};
        while (sigtimedwait(&held_, nullptr, &no_time) > 0) {
        }
        sigprocmask(SIG_SETMASK, &earlier_mask_, nullptr);
    }

    void restore_in_child() const {
        std::signal(SIGCHLD, earlier_handler_);
        sigprocmask(SIG_SETMASK, &earlier_mask_, nullptr);
    }

    [[nodiscard]] siginfo_t next() const {
        siginfo_t signal{};
        sigwaitinfo(&held_, &signal);
        return signal;
    }

private:
    sigset_t held_{}, earlier_mask_{};
    void (*earlier_handler_)(int);
};

// A terminal signals the whole process group, and so has told the program itself. Only its hang-up goes to the
// session's leader alone.
bool is_for_program(const siginfo_t& signal, pid_t program) {
    if (signal.si_signo == SIGHUP && getsid(0) == getpid()) return true;
    return signal.si_signo != 0 && signal.si_code <= 0 && signal.si_pid != program;
}

pid_t start(std::vector<std::string>& command, const std::map<std::string, std::string>& variables,
            const HeldSignals& signals) {
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
    int errors[2];
    const pid_t program = pipe2(errors, O_CLOEXEC) == 0 ? fork() : -1;
    if (program < 0) throw Failure("cannot start a process: {}", std::strerror(errno));
    if (program == 0) {
        for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);
        prctl(PR_SET_PDEATHSIG, SIGKILL);  // the one signal that we cannot pass on
        signals.restore_in_child();
        execvp(arguments[0], arguments.data());
        const int error = errno;
        _exit(write(errors[1], &error, sizeof error) > 0 ? 126 : 127);
    }
    close(errors[1]);
    int error = 0;
    const bool has_failed = read(errors[0], &error, sizeof error) > 0;
    close(errors[0]);
    if (!has_failed) return program;
    waitpid(program, nullptr, 0);
    const bool is_here = error == ENOENT && !command[0].contains('/') && access(arguments[0], X_OK) == 0;
    throw UsageError("cannot run {0}: {1}{2}", printable(command[0]), std::strerror(error),
                     is_here ? ". Did you mean ./" + printable(command[0]) + "?" : "");
}

}  // namespace

Ending run_program(std::vector<std::string> command, const std::map<std::string, std::string>& variables) {
    const HeldSignals signals;
    const pid_t program = start(command, variables, signals);
    int status = 0;
    while (waitpid(program, &status, WNOHANG) == 0) {
        if (const siginfo_t signal = signals.next(); is_for_program(signal, program)) kill(program, signal.si_signo);
    }
    if (WIFSIGNALED(status)) return {.kind = Ending::Kind::signalled, .code = WTERMSIG(status)};
    return {.kind = Ending::Kind::exited, .code = WEXITSTATUS(status)};
}

int end_like(const Ending& ending) {
    if (ending.kind != Ending::Kind::signalled) return ending.code;
    std::fflush(nullptr);
    prctl(PR_SET_DUMPABLE, 0);  // the program's core dump is the one to keep
    sigset_t only{};
    sigemptyset(&only);
    sigaddset(&only, ending.code);
    sigprocmask(SIG_UNBLOCK, &only, nullptr);
    std::signal(ending.code, SIG_DFL);
    std::raise(ending.code);
    return 128 + ending.code;
}

}  // namespace clkit::trace

#include "support/process.hpp"

#include <clkit/channel.hpp>
#include <clkit/text.hpp>

#include <fmt/format.h>
#include <uv.h>

#include <array>
#include <csignal>
#include <exception>

namespace clkit {
namespace {

constexpr std::size_t most_output = 1 << 16;

// How long to wait, after the exit, for pipes that a grandchild may be holding open.
constexpr std::uint64_t drain_milliseconds = 250;

std::vector<std::string> environment_of(const Process& process) {
    std::map<std::string, std::optional<std::string>> variables = process.environment;
    variables.try_emplace(channel::variable, "1");
    uv_env_item_t* items = nullptr;
    int count = 0;
    uv_os_environ(&items, &count);
    for (int i = 0; i < count; ++i) variables.try_emplace(items[i].name, items[i].value);
    uv_os_free_environ(items, count);

    std::vector<std::string> entries;
    for (const auto& [name, value] : variables) {
        if (value) entries.push_back(name + "=" + *value);
    }
    return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
    return pointers;
}

uv_stream_t* stream_of(uv_pipe_t& pipe) { return reinterpret_cast<uv_stream_t*>(&pipe); }

// One child process, on an event loop of its own.
class Child {
public:
    explicit Child(const Process& process) : process_(process), ending_{.deadline = process.deadline} {}

    Ending run() {
        uv_loop_init(&loop_);
        loop_.data = this;
        uv_timer_init(&loop_, &timer_);
        for (auto& pipe : pipes_) uv_pipe_init(&loop_, &pipe, 0);
        if (const int error = spawn(); error == 0) {
            listen();
        } else {
            ending_.code = error;
            close_all();
        }
        uv_run(&loop_, UV_RUN_DEFAULT);
        uv_loop_close(&loop_);
        if (failure_) std::rethrow_exception(failure_);
        return ending_;
    }

private:
    static Child& owner(auto* handle) { return *static_cast<Child*>(handle->loop->data); }

    [[nodiscard]] bool is_piped(int file) const { return file == channel::descriptor || !process_.shares_streams; }

    int spawn() {
        std::array<uv_stdio_container_t, 4> files{};
        for (int i = 0; i < 4; ++i) {
            files[i].flags = is_piped(i)
                                 ? static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE)
                                 : UV_INHERIT_FD;
            if (is_piped(i)) {
                files[i].data.stream = stream_of(pipes_[i]);
            } else {
                files[i].data.fd = i;
            }
        }
        auto command = process_.command;
        auto environment = environment_of(process_);
        auto arguments = pointers_to(command), variables = pointers_to(environment);
        uv_process_options_t options{};
        options.file = arguments.front();
        options.args = arguments.data();
        options.env = variables.data();
        options.stdio = files.data();
        options.stdio_count = static_cast<int>(files.size());
        options.exit_cb = [](uv_process_t* handle, std::int64_t code, int signal) {
            owner(handle).on_exit(code, signal);
        };
#ifndef _WIN32
        // In a process group of its own, it can be killed together with whatever its driver started.
        if (!process_.shares_streams) options.flags = UV_PROCESS_DETACHED;
#endif
        return uv_spawn(&loop_, &handle_, &options);
    }

    void listen() {
        for (int i = 1; i < 4; ++i) {
            if (!is_piped(i)) continue;
            ++open_pipes_;
            uv_read_start(
                stream_of(pipes_[i]),
                [](uv_handle_t* handle, std::size_t /*suggested*/, uv_buf_t* buffer) {
                    *buffer =
                        uv_buf_init(owner(handle).block_.data(), static_cast<unsigned>(owner(handle).block_.size()));
                },
                [](uv_stream_t* stream, ssize_t size, const uv_buf_t* /*buffer*/) {
                    owner(stream).on_read(stream, size);
                });
        }
        if (is_piped(0)) {
            input_ = process_.input;
            const uv_buf_t buffer = uv_buf_init(input_.data(), static_cast<unsigned>(input_.size()));
            uv_write(&write_, stream_of(pipes_[0]), &buffer, 1, [](uv_write_t* request, int /*status*/) {
                close(reinterpret_cast<uv_handle_t*>(request->handle));
            });
        }
        restart_deadline();
    }

    void restart_deadline() {
        if (has_exited_) return;
        uv_timer_stop(&timer_);
        if (ending_.deadline <= 0) return;
        uv_update_time(&loop_);
        uv_timer_start(
            &timer_,
            [](uv_timer_t* timer) {
                owner(timer).ending_.kind = Ending::Kind::timed_out;
                owner(timer).kill();
                // A process that is stuck inside a kernel driver may never be reaped.
                owner(timer).close_after(2000);
            },
            static_cast<std::uint64_t>(ending_.deadline * 1000), 0);
    }

    void kill() {
#ifndef _WIN32
        if (!process_.shares_streams) uv_kill(-handle_.pid, SIGKILL);
#endif
        if (!has_exited_) uv_process_kill(&handle_, SIGKILL);
    }

    void on_read(uv_stream_t* stream, ssize_t size) {
        if (size < 0) {
            uv_read_stop(stream);
            if (--open_pipes_ == 0 && has_exited_) close_all();
        } else if (stream == stream_of(pipes_[channel::descriptor])) {
            unfinished_line_.append(block_.data(), size);
            deliver_lines();
        } else {
            ending_.output.append(block_.data(), size);
            if (ending_.output.size() > most_output) ending_.output.erase(0, ending_.output.size() - most_output);
        }
    }

    void deliver_lines() {
        std::size_t start = 0;
        for (auto end = unfinished_line_.find('\n'); end != std::string::npos;
             end = unfinished_line_.find('\n', start)) {
            const auto line = std::string_view(unfinished_line_).substr(start, end - start);
            start = end + 1;
            try {
                if (process_.on_line && !failure_) process_.on_line(line, ending_.deadline);
            } catch (...) {  // it must not pass through libuv
                failure_ = std::current_exception();
                kill();
            }
            if (ending_.kind != Ending::Kind::timed_out) restart_deadline();
        }
        unfinished_line_.erase(0, start);
    }

    void on_exit(std::int64_t code, int signal) {
        has_exited_ = true;
        if (ending_.kind != Ending::Kind::timed_out) {
            ending_.kind = signal != 0 ? Ending::Kind::signalled : Ending::Kind::exited;
            ending_.code = signal != 0 ? signal : static_cast<int>(code);
        }
        kill();
        close_after(open_pipes_ == 0 ? 0 : drain_milliseconds);
    }

    void close_after(std::uint64_t milliseconds) {
        uv_update_time(&loop_);
        uv_timer_start(&timer_, [](uv_timer_t* timer) { owner(timer).close_all(); }, milliseconds, 0);
    }

    static void close(uv_handle_t* handle) {
        if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
    }

    void close_all() {
        uv_walk(&loop_, [](uv_handle_t* handle, void* /*unused*/) { close(handle); }, nullptr);
    }

    const Process& process_;
    Ending ending_;
    uv_loop_t loop_{};
    uv_process_t handle_{};
    uv_timer_t timer_{};
    uv_write_t write_{};
    std::array<uv_pipe_t, 4> pipes_{};
    std::array<char, 1 << 16> block_{};
    std::string input_, unfinished_line_;
    std::exception_ptr failure_;
    int open_pipes_ = 0;
    bool has_exited_ = false;
};

}  // namespace

Ending run_process(const Process& process) { return Child(process).run(); }

std::string signal_name(int signal) {
    switch (signal) {
        case SIGSEGV: return "SIGSEGV";
        case SIGABRT: return "SIGABRT";
        case SIGILL: return "SIGILL";
        case SIGFPE: return "SIGFPE";
        case SIGINT: return "SIGINT";
        case SIGTERM: return "SIGTERM";
        case SIGKILL: return "SIGKILL";
#ifndef _WIN32
        case SIGBUS: return "SIGBUS";
        case SIGTRAP: return "SIGTRAP";
        case SIGPIPE: return "SIGPIPE";
#endif
        default: return fmt::format("signal {}", signal);
    }
}

std::string Ending::describe() const {
    switch (kind) {
        case Kind::signalled: return "crashed with " + signal_name(code);
        case Kind::timed_out: return "did not answer within " + format_seconds(deadline);
        case Kind::not_started: return fmt::format("could not be started ({})", uv_strerror(code));
        case Kind::exited: break;
    }
    // Windows reports a crash as an exit code with the top bit set.
    return code < 0 ? fmt::format("crashed with status {:#x}", static_cast<unsigned>(code))
                    : fmt::format("exited with code {}", code);
}

std::string Ending::last_words() const {
    constexpr std::size_t most_lines = 6, most_letters = 1500;
    const auto lines = split(output, "\r\n");
    const std::string words = join(std::span(lines).last(std::min(lines.size(), most_lines)), "\n");
    return printable(words.substr(words.size() - std::min(words.size(), most_letters)));
}

}  // namespace clkit

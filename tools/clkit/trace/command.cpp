#include "command.hpp"

#include <clkit/files.hpp>
#include <clkit/text.hpp>

#include <algorithm>

#ifdef __linux__
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

#include "support/paths.hpp"
#include "support/scratch.hpp"
#include "trace/program.hpp"
#include "trace/summary.hpp"
#endif

namespace clkit {
namespace {

#ifdef __linux__

class RecordFile {
public:
    explicit RecordFile(const std::string& path) : file_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {
        // With its blocks taken now, a full disk cannot crash the program later.
        int error = file_ < 0 ? errno : posix_fallocate(file_, 0, sizeof(trace::Record));
        if (error == 0) memory_ = mmap(nullptr, sizeof(trace::Record), PROT_READ | PROT_WRITE, MAP_SHARED, file_, 0);
        if (error == 0 && memory_ == MAP_FAILED) error = errno;
        if (error != 0) throw Failure("cannot write {}: {}. Set TMPDIR", path, std::strerror(error));
    }
    RecordFile(const RecordFile&) = delete;
    RecordFile& operator=(const RecordFile&) = delete;
    ~RecordFile() {
        munmap(memory_, sizeof(trace::Record));
        close(file_);
    }

    [[nodiscard]] const trace::Record& record() const { return *static_cast<const trace::Record*>(memory_); }

    // The system may drop a process's lock a moment after that has ended.
    [[nodiscard]] bool is_in_use() const {
        const auto is_locked = [&] { return flock(file_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; };
        if (!is_locked()) return false;
        usleep(100'000);
        return is_locked();
    }

private:
    int file_;
    void* memory_ = nullptr;
};

// A list of the environment with one more item at its end, where a layer is nearest to the program.
std::string list_with(const char* variable, const std::string& item) {
    const char* list = std::getenv(variable);
    return list == nullptr || *list == '\0' ? item : fmt::format("{}:{}", list, item);
}

std::pair<Json, Ending> run_traced(const std::vector<std::string>& command) {
    const auto library = programs_folder() / "libclkit-trace.so";
    if (!std::filesystem::exists(library)) throw Failure("the tracing library {} is missing", library.string());
    Scratch scratch;
    const std::string record_path = scratch.folder() / "record", library_path = scratch.plain_path_to(library);
    const RecordFile file(record_path);
    // AddressSanitizer would otherwise refuse to start behind a preloaded library.
    const Ending ending =
        trace::run_program(command, {{trace::record_variable, record_path},
                                     {"LD_PRELOAD", list_with("LD_PRELOAD", library_path)},
                                     {"OPENCL_LAYERS", list_with("OPENCL_LAYERS", library_path)},
                                     {"ASAN_OPTIONS", list_with("ASAN_OPTIONS", "verify_asan_link_order=0")}});
    return {trace::summarize(file.record(), {command, ending, file.is_in_use()}), ending};
}

int trace_command_line(const std::vector<std::string>& command, const std::optional<std::string>& output,
                       bool as_json) {
    if (output) require_writable(*output);
    const auto [summary, ending] = run_traced(command);
    const std::string report = as_json ? document_text(summary) : trace::report_text(summary);
    std::string for_standard_error = output ? "" : (as_json ? "" : "\n") + report;
    try {
        if (output) write_file(*output, report);
    } catch (const Error& error) {
        for_standard_error = fmt::format("Error: {}\n{}", error.what(), report);
    }
    // Nothing that happens to the report may change the exit code.
    std::fputs(for_standard_error.c_str(), stderr);
    return trace::end_like(ending);
}

#else

int trace_command_line(const std::vector<std::string>& /*command*/, const std::optional<std::string>& /*output*/,
                       bool /*as_json*/) {
#ifdef __APPLE__
    constexpr const char* reason =
        "Apple's OpenCL has no layers, and macOS keeps preloaded libraries out of most programs";
#else
    constexpr const char* reason = "clkit's tracing library is built only for Linux (on Windows, WSL will do)";
#endif
    throw Unsupported("programs cannot be traced on this system: {}. The program was not run", reason);
}

#endif

int trace_program(std::span<const std::string> words) {
    // Our flags end at "--", or else at the program's name.
    auto end = words.begin();
    for (; end != words.end() && end->starts_with('-') && *end != "--"; ++end) {
        const bool takes_value = *end == "--output" || *end == "-o" || *end == "--device";
        if (takes_value && end + 1 != words.end() && end[1] != "--") ++end;
    }
    const Command self = trace_command();
    auto flags = flags_of(self);
    const Arguments arguments(flags, std::span(words.begin(), end));
    if (arguments.has("help")) {
        std::erase_if(flags, [](const Flag& flag) { return flag.names == "device"; });
        fmt::print("{}", help_text("clkit trace [flags] " + self.operands, self.summary + ".", flags));
        return 0;
    }
    if (arguments.has("device"))
        throw UsageError("a traced program chooses its own device, so --device does not apply");
    if (end != words.end() && *end == "--") ++end;
    if (end == words.end()) throw UsageError("name the program to run: clkit trace -- PROGRAM [ARGS]");
    return trace_command_line({end, words.end()}, arguments.value("output"), arguments.has("json"));
}

}  // namespace

Command trace_command() {
    return {.name = "trace",
            .operands = "-- PROGRAM [ARGS]",
            .summary = "Run your program, and tell what it did with OpenCL",
            .flags = {{"o,output", "write the report there, and not to standard error", "FILE"}},
            .run_unparsed = trace_program};
}

}  // namespace clkit

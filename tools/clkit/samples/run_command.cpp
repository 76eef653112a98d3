#include <clkit/json.hpp>
#include <clkit/numbers.hpp>

#include <algorithm>

#include "command.hpp"
#include "samples/catalogue.hpp"
#include "support/paths.hpp"
#include "support/workers.hpp"

namespace clkit {
namespace {

constexpr double seconds_to_find_devices = 20, seconds_for_a_step = 60;

// Takes --timeout out of the words. The rest are the sample's.
std::optional<double> take_timeout(std::vector<std::string>& words) {
    const auto flag = std::ranges::find_if(
        words, [](const auto& word) { return word == "--timeout" || word.starts_with("--timeout="); });
    if (flag == words.end()) return std::nullopt;
    const auto end = flag + (*flag == "--timeout" && flag + 1 != words.end() ? 2 : 1);
    const auto value = Arguments(run_command().flags, std::span(flag, end)).value("timeout");
    words.erase(flag, end);
    return parse_seconds("--timeout", value.value_or(""));
}

Error silent_ending(const std::string& name, const Ending& ending) {
    if (lacks_library(ending)) {
        return NoDevice(
            "{} could not start, as a library is missing or broken: {}\nIf that is the OpenCL loader, run `clkit "
            "doctor`",
            name, ending.last_words());
    }
    if (ending.kind == Ending::Kind::not_started) {
        return Failure("{} {}. Build it with `cmake --build build --target {}`", program_path(name).string(),
                       ending.describe(), name);
    }
    return Failure("{} {}, and gave no verdict. Run `clkit doctor`{}", name, ending.describe(),
                   ending.kind == Ending::Kind::timed_out ? ", or allow more time with --timeout" : "");
}

int supervise(const std::string& name, std::vector<std::string> flags, std::optional<double> timeout) {
    flags.insert(flags.begin(), program_path(name).string());
    std::optional<int> stated_exit;
    const auto on_line = [&](std::string_view line, double& deadline) {
        const Json message = Json::parse(line, nullptr, /*allow_exceptions=*/false);
        if (message.contains("exit")) stated_exit = message["exit"].get<int>();
        if (message.contains("open_ended"))
            deadline = timeout.value_or(message["open_ended"] == true ? 0 : seconds_for_a_step);
    };
    const Ending ending = run_process({.command = flags,
                                       .deadline = timeout.value_or(seconds_to_find_devices),
                                       .shares_streams = true,
                                       .on_line = on_line});
    if (!stated_exit) throw silent_ending(name, ending);
    return *stated_exit;
}

int run_sample(std::span<const std::string> given) {
    std::vector<std::string> words(given.begin(), given.end());
    if (words.size() == 1 && (words[0] == "--help" || words[0] == "-h")) {
        fmt::print("{}\n`clkit run NAME --help` lists the sample's own flags.\n", help_of(run_command()));
        return 0;
    }
    std::string name;
    try {
        const auto timeout = take_timeout(words);
        if (words.empty() || words[0].starts_with('-'))
            throw UsageError("name the sample first: clkit run NAME [flags]. `clkit list` shows them all");
        auto [sample, flags] = find_sample(words[0]);
        name = sample.name;
        flags.insert(flags.end(), words.begin() + 1, words.end());
        return supervise(name, flags, timeout);
    } catch (const Error& error) {
        if (std::ranges::find(words, "--json") == words.end()) throw;
        fmt::print(
            "{}",
            document_text({{"sample", name}, {"status", "error"}, {"reason", error.what()}, {"runs", Json::array()}}));
        return static_cast<int>(error.exit);
    }
}

}  // namespace

Command run_command() {
    return {
        .name = "run",
        .operands = "NAME",
        .summary = "Run a sample, by its name or its APP SDK name",
        .flags = {{"timeout",
                   "how long one build or launch may take (default: 60 s, or no limit at a size of your own)", "TIME"}},
        .run_unparsed = run_sample};
}

}  // namespace clkit

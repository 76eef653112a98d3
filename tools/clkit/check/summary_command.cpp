// Bare `clkit`: a first look at each device, within ten seconds.

#include <clkit/host_gpus.hpp>
#include <clkit/selection.hpp>
#include <clkit/text.hpp>
#include <clkit/timing.hpp>

#include <algorithm>
#include <future>

#include "check/scheduler.hpp"
#include "command.hpp"
#include "devices/discovery.hpp"
#include "support/terminal.hpp"

namespace clkit {
namespace {

constexpr double seconds_in_all = 9;

constexpr std::pair<std::string_view, std::string_view> rows[] = {
    {"kernels", "basics/kernel"}, {"fp64", "basics/fp64"}, {"SVM", "basics/svm"}, {"atomics", "basics/atomics"}};

std::string verdict_text(const CheckResult& result) {
    switch (result.status) {
        case Status::pass:
        case Status::warn: return paint(Colour::green, "ok");
        case Status::unsupported: return paint(Colour::faint, "not advertised");
        case Status::not_run: return paint(Colour::yellow, "NO ANSWER") + ": " + result.got;
        default:
            return paint(Colour::red, "BROKEN") + ": " +
                   printable(result.got.substr(0, result.got.find('\n'))).substr(0, 100);
    }
}

std::string summary_text(const CheckReport& report) {
    std::string text;
    bool runs_kernels = true;
    for (const auto& [device, checks, untested, seconds] : report.devices) {
        text += fmt::format("{}  {}\n", device.index, paint(Colour::bold, printable(device.title())));
        for (const auto& [label, id] : rows) {
            const auto& result = *std::ranges::find(checks, id, &CheckResult::id);
            text += fmt::format("   {:9}{}\n", label, verdict_text(result));
            if (label == "kernels" && result.status != Status::pass) runs_kernels = false;
        }
    }
    for (const auto& note : report.notes) text += fmt::format("Note: {}\n", printable(note));

    std::vector<std::vector<std::string>> next{{"clkit check", "test everything that is advertised"}};
    if (!runs_kernels) next.insert(next.begin(), {"clkit doctor", "find out what is wrong with the installation"});
    if (report.passed()) next.push_back({"clkit run vector_add", "run a first sample; `clkit list` shows them all"});
    next.push_back({"clkit --help", "see the other commands"});
    return text + "\nNext:\n" + indent(table(next));
}

Exit summarize(const Arguments& arguments) {
    const Schedule schedule{.stop_at = now() + seconds_in_all};
    const std::string spec = device_spec(arguments.value("device"));
    const auto discovery = discover_devices(seconds_in_all);
    const auto devices = matching_devices(discovery.devices, spec);
    const auto checks = select_checks(load_checks(devices).checks, std::vector<std::string>{"basics"});

    // Side by side, so that a device that hangs does not use up the others' time.
    show_status("Trying each device...");
    std::vector<std::future<std::vector<CheckResult>>> runs(devices.size());
    for (std::size_t i = 0; i < devices.size(); ++i) {
        runs[i] = std::async(std::launch::async, [&, i] { return run_checks(devices[i], i, checks, schedule); });
    }
    CheckReport report{.notes = discovery.problems, .filters = {"basics"}};
    for (std::size_t i = 0; i < devices.size(); ++i) report.devices.push_back({devices[i], runs[i].get()});
    clear_status();

    if (const auto notice = cpu_only_notice(discovery.devices); !notice.empty()) report.notes.push_back(notice);
    fmt::print("{}", arguments.has("json") ? json_of(report) : summary_text(report));
    return report.passed() ? Exit::passed : Exit::failed;
}

}  // namespace

Command summary_command() { return {.summary = "See within ten seconds whether each device works", .run = summarize}; }

}  // namespace clkit

#include <clkit/channel.hpp>
#include <clkit/host_gpus.hpp>
#include <clkit/sample.hpp>
#include <clkit/selection.hpp>
#include <clkit/text.hpp>

#include <algorithm>
#include <cstdio>

#include "exit_guard.hpp"
#include "report.hpp"
#include "settings.hpp"

namespace clkit {

const char* declaration_json();  // written by clkit_add_sample

namespace {

Verdict current_verdict() {
    try {
        throw;
    } catch (const WrongResult& error) {
        return {error.exit, error.what(), true};
    } catch (...) {
        const Error error = current_error();
        return {error.exit, error.what()};
    }
}

Run run_on(const DeviceInfo& device, const Settings& settings) {
    if (settings.prints_device) print_line(fmt::format("{} on {}", settings.sample.name, device.title()));
    show_progress(fmt::format(R"({{"open_ended":{}}})", settings.sets_the_work() || device.is_simulator()));

    Run outcome{.device = device};
    std::optional<Sample> sample;
    try {
        sample.emplace(device, settings);
        for (const auto& feature : settings.sample.required) sample->require(parse_feature(feature));
        if (settings.use_double) sample->require(Feature::fp64);
        ::run(*sample);
        sample->conclude();
    } catch (...) {
        outcome.verdict = current_verdict();
    }
    if (!sample) return outcome;
    if (const auto name = sample->unverified_name(); !name.empty()) outcome.verdict.reason.insert(0, name + ": ");
    outcome.measurements = sample->measurements();
    outcome.notes = sample->notes();
    outcome.build_seconds = sample->build_seconds;
    outcome.upload_seconds = sample->upload_seconds;
    outcome.download_seconds = sample->download_seconds;
    return outcome;
}

// Any failure decides. Otherwise one pass is enough, since devices differ in what they offer.
Verdict overall_verdict(const std::vector<Run>& runs) {
    const auto weight = [](const Run& run) {
        return run.verdict.exit == Exit::unsupported ? 0
               : run.verdict.exit == Exit::passed    ? 1
               : run.verdict.exit == Exit::failed    ? 3
                                                     : 2;
    };
    return std::ranges::max(runs, {}, weight).verdict;
}

std::string sample_help(const Declaration& sample) {
    std::string text = help_text(sample.name + " [flags]", sample.summary + ".", sample_flags(sample));
    if (!sample.sizes.empty())
        text += "\nSizes may be written as 1048576, 1M, 1e6 or 2^20. K, M and G are powers of 1024.\n";
    if (!sample.required.empty()) text += fmt::format("Needs: {}\n", join(sample.required));
    if (!sample.replaces.empty()) text += fmt::format("Replaces the APP SDK's: {}\n", join(sample.replaces));
    return text + "Exit codes: 0 passed, 1 failed, 2 bad usage, 3 no such device, 77 unsupported.\n";
}

void carry_out(const Settings& settings, Report& report) {
    if (settings.arguments.has("help")) {
        report.text = sample_help(settings.sample);
    } else if (settings.arguments.has("version")) {
        report.text = fmt::format("{} (clkit {})\n", settings.sample.name, version());
    } else if (settings.arguments.has("list-devices")) {
        auto devices = matching_devices(inventory().devices, "all");
        std::ranges::sort(devices, {}, &DeviceInfo::index);
        report.text = device_listing(devices);
        report.listed_devices = devices;
    } else {
        const auto devices = settings.choose_devices();
        for (const auto& device : devices) {
            const Verdict& verdict = report.runs.emplace_back(run_on(device, settings)).verdict;
            if (settings.prints_device && devices.size() > 1) {
                print_line(indent(verdict.exit == Exit::passed ? "verified" : verdict_text(verdict)));
            }
        }
        report.verdict = overall_verdict(report.runs);
        if (!settings.names_a_device()) report.notice = cpu_only_notice(inventory().devices);
    }
}

[[noreturn]] void run_sample(const std::vector<std::string>& words) {
    const Declaration declaration = parse_declaration(declaration_json());
    // Known before parsing, so that a bad flag is reported as JSON too.
    const bool wants_json = std::ranges::find(words, "--json") != words.end();
    channel::open();
    const Verdict cut_short{Exit::failed,
                            "the process crashed, or the driver ended it, before the result was verified"};
    guard_exit(wants_json ? report_json({declaration.name, cut_short}) : "");

    Report report{declaration.name};
    try {
        carry_out(Settings(declaration, words), report);
    } catch (...) {
        report.verdict = current_verdict();
    }

    const Exit exit = report.verdict.exit;
    if (wants_json) deliver_verdict(exit, report_json(report));
    if (!report.text.empty()) deliver_verdict(exit, report.text);
    if (!report.notice.empty()) print_line(report.notice);
    if (exit == Exit::passed || exit == Exit::unsupported) deliver_verdict(exit, verdict_text(report.verdict) + "\n");
    std::fflush(stdout);
    fmt::print(stderr, "{}\n", verdict_text(report.verdict));
    deliver_verdict(exit, "");
}

}  // namespace
}  // namespace clkit

// NOLINTNEXTLINE(bugprone-exception-escape): one that does is an abort, which the exit guard reports
int main(int argc, char** argv) { clkit::run_sample({argv + 1, argv + argc}); }

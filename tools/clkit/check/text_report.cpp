#include <clkit/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "check/patterns.hpp"
#include "check/report.hpp"
#include "support/terminal.hpp"

namespace clkit {
namespace {

// The terminal is for a first look. The files hold everything.
constexpr std::size_t most_paragraphs = 12, most_lines = 8, most_ids = 40, width = 100;

std::string wrapped(std::span<const std::string> words) {
    std::string text, line;
    for (const auto& word : words) {
        if (!line.empty() && line.size() + word.size() >= width) text += std::exchange(line, "") + "\n";
        line += (line.empty() ? "" : " ") + word;
    }
    return indent(printable(text + line), "    ") + "\n";
}

std::string heading(const CheckReport& report, const CheckResult& result) {
    const Colour colour = report.counts_as_failure(result.status) ? Colour::red : Colour::yellow;
    return fmt::format("  {} {}\n", paint(colour, status_name(result.status)), result.id);
}

std::string paragraph(const CheckResult& result) {
    std::string text;
    for (const auto& [label, part] : result.parts()) {
        const auto lines = split(printable(part), "\n");
        for (std::size_t i = 0; i < std::min(lines.size(), most_lines + 1); ++i) {
            text += fmt::format("    {:12}{}\n", i == 0 ? label : "", i == most_lines ? "..." : lines[i]);
        }
    }
    return text;
}

std::string findings(const CheckReport& report, const DeviceReport& device) {
    auto notable = device.checks;
    std::erase_if(notable, [](const auto& result) { return !is_notable(result.status); });
    std::ranges::stable_partition(notable, [&](const auto& result) { return report.counts_as_failure(result.status); });

    std::string text;
    std::vector<std::string> others, known;
    std::size_t shown = 0;
    for (const auto& result : notable) {
        if (result.status == Status::known && !report.strict) {
            known.push_back(result.id);
        } else if (shown++ < most_paragraphs) {
            text += "\n" + heading(report, result) + paragraph(result);
        } else {
            others.push_back(result.id);
        }
    }
    const auto list = [&](std::string_view title, std::vector<std::string> ids) {
        if (ids.empty()) return;
        text += fmt::format("\n  {} {}:\n", ids.size(), title);
        if (ids.size() > most_ids) {
            ids.resize(most_ids);
            ids.emplace_back("...");
        }
        text += wrapped(ids);
    };
    list("more, which --filter, --markdown and --html show in full", others);
    list("known, which --strict shows in full and counts as failures", known);
    return text;
}

}  // namespace

std::string device_text(const CheckReport& report, const DeviceReport& device) {
    std::string text;
    for (const auto area : device.areas()) {
        const bool skipped = count_of(area, Status::unsupported) == area.size();
        const std::string mark = report.failures(area) > 0 ? paint(Colour::red, "FAILED")
                                 : skipped                 ? paint(Colour::faint, "-     ")
                                                           : paint(Colour::green, "ok    ");
        text += fmt::format("  {:18}{}  {}\n", area_of(area.front().id), mark, tally(area));
    }
    text += findings(report, device);
    const auto left_out = std::ranges::find(device.checks, Status::not_run, &CheckResult::status);
    if (left_out != device.checks.end()) {
        text += fmt::format("\n  {} not run: {}\n", count_of(device.checks, Status::not_run), printable(left_out->got));
    }
    if (!device.untested.empty() && report.filters.empty()) {
        text += "\n  Advertised, but not tested:\n" + wrapped(device.untested);
    }
    return text + fmt::format("\n  {} in {}\n\n", tally(device.checks), format_seconds(device.seconds));
}

std::string closing_text(const CheckReport& report) {
    std::string text;
    for (const auto& note : report.notes) text += fmt::format("Note: {}\n", printable(note));
    if (!report.passed()) {
        if (!report.environment.empty()) text += "Environment:\n" + wrapped(report.environment);
        return text + "For a bug report, add --markdown FILE and --repro DIR.\n" + paint(Colour::red, "Failed.") + "\n";
    }
    const bool ran_nothing = std::ranges::all_of(report.devices, [](const DeviceReport& device) {
        return count_of(device.checks, Status::unsupported) == device.checks.size();
    });
    if (ran_nothing) return text + "Nothing was run: what these checks need is not advertised.\n";
    return text + paint(Colour::green, "Passed!") + "\n";
}

}  // namespace clkit

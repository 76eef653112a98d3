// A report as JSON, JUnit XML and Markdown.

#include <clkit/json.hpp>
#include <clkit/text.hpp>

#include <fmt/format.h>

#include <cmath>

#include "check/patterns.hpp"
#include "check/report.hpp"
#include "support/markup.hpp"

namespace clkit {
namespace {

Json result_json(const CheckResult& result) {
    Json entry{{"id", result.id},
               {"status", status_name(result.status)},
               {"detail", result.detail()},
               {"seconds", std::round(result.seconds * 1e3) / 1e3}};
    if (!is_notable(result.status)) return entry;
    for (const auto& [label, text] : result.parts()) entry[join(split(label), "_")] = text;
    return entry;
}

// "failure", "error", "skipped", or nothing.
std::string_view junit_element(const CheckReport& report, Status status) {
    if (report.counts_as_failure(status))
        return status == Status::fail || status == Status::known ? "failure" : "error";
    return status == Status::unsupported || status == Status::known ? "skipped" : "";
}

std::string junit_counts(const CheckReport& report, std::span<const DeviceReport> devices) {
    std::map<std::string_view, std::size_t> counts;
    std::size_t tests = 0;
    double seconds = 0;
    for (const auto& device : devices) {
        for (const auto& result : device.checks) ++counts[junit_element(report, result.status)];
        tests += device.checks.size();
        seconds += device.seconds;
    }
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}")", tests, counts["failure"],
                       counts["error"], counts["skipped"], seconds);
}

std::string junit_case(const CheckReport& report, const DeviceInfo& device, const CheckResult& result) {
    const std::string opening = fmt::format(R"(    <testcase classname="device{}.{}" name="{}" time="{:.3f}")",
                                            device.index, area_of(result.id), escape_xml(result.id), result.seconds);
    if (result.status == Status::pass) return opening + "/>\n";
    const std::string detail = escape_xml(result.detail());
    const auto element = junit_element(report, result.status);
    if (element.empty()) return fmt::format("{}><system-out>warn\n{}</system-out></testcase>\n", opening, detail);
    const std::string first_line = result.got.substr(0, result.got.find('\n'));
    return fmt::format("{0}><{1} message=\"{2}: {3}\">{4}</{1}></testcase>\n", opening, element,
                       status_name(result.status), escape_xml(first_line), detail);
}

// A run of backticks that is longer than any in the text, so that nothing in it can end the code.
std::string fence_for(std::string_view text, std::size_t least) {
    std::string fence(least, '`');
    while (text.contains(fence)) fence += '`';
    return fence;
}

std::string code_span(std::string_view text) {
    const std::string fence = fence_for(text, 1);
    return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", join(split(printable(text), "\n"), " "));
}

}  // namespace

std::string json_of(const CheckReport& report) {
    Json devices = Json::array();
    for (const auto& device : report.devices) {
        Json checks = Json::array();
        for (const auto& result : device.checks) checks.push_back(result_json(result));
        devices.push_back({{"device", device_summary(device.device)},
                           {"checks", std::move(checks)},
                           {"untested", device.untested},
                           {"seconds", device.seconds}});
    }
    return document_text({{"kind", "check"},
                          {"status", report.passed() ? "passed" : "failed"},
                          {"devices", std::move(devices)},
                          {"notes", report.notes},
                          {"filters", report.filters},
                          {"environment", report.environment},
                          {"system", report.system},
                          {"strict", report.strict}});
}

std::string junit_of(const CheckReport& report) {
    std::string text = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"clkit check\" {}>\n",
                                   junit_counts(report, report.devices));
    for (const auto& device : report.devices) {
        text += fmt::format("  <testsuite name=\"{}\" {}>\n    <properties>\n", escape_xml(device.device.title()),
                            junit_counts(report, {&device, 1}));
        for (const auto& [label, value] : circumstances(report, device)) {
            text += fmt::format("      <property name=\"{}\" value=\"{}\"/>\n", label, escape_xml(value));
        }
        text += "    </properties>\n";
        for (const auto& result : device.checks) text += junit_case(report, device.device, result);
        text += "  </testsuite>\n";
    }
    return text + "</testsuites>\n";
}

std::string markdown_of(const CheckReport& report) {
    std::string text = fmt::format("# clkit check: {}\n", report.passed() ? "passed" : "failed");
    for (const auto& note : report.notes) text += fmt::format("\nNote: {}\n", code_span(note));
    for (const auto& device : report.devices) {
        text += fmt::format("\n## {}\n\n", code_span(device.device.title()));
        for (const auto& [label, value] : circumstances(report, device)) {
            text += fmt::format("- {}: {}\n", label, code_span(value));
        }
        text += "\n| Area | Results |\n|---|---|\n";
        for (const auto area : device.areas()) {
            text += fmt::format("| {} | {} |\n", area_of(area.front().id), tally(area));
        }
        for (const bool faults : {true, false}) {
            for (const auto& result : device.checks) {
                if (!is_notable(result.status) || is_fault(result.status) != faults) continue;
                const std::string detail = printable(result.detail());
                text += fmt::format("\n### {0}: {1}\n\n{2}text\n{3}\n{2}\n", status_name(result.status),
                                    code_span(result.id), fence_for(detail, 3), detail);
            }
        }
    }
    return text;
}

}  // namespace clkit

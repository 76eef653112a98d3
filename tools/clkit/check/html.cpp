// A report as one page that needs no other file and no script.

#include <fmt/format.h>

#include "check/patterns.hpp"
#include "check/report.hpp"
#include "kernels.hpp"
#include "support/markup.hpp"

namespace clkit {
namespace {

std::string badge(Status status) { return fmt::format(R"(<span class="badge {0}">{0}</span>)", status_name(status)); }

std::string definitions(const std::vector<std::pair<std::string_view, std::string>>& pairs) {
    std::string text = "<dl>";
    for (const auto& [label, value] : pairs) text += fmt::format("<dt>{}</dt><dd>{}</dd>", label, escape_xml(value));
    return text + "</dl>\n";
}

std::string findings(const CheckReport& report, const DeviceReport& device, bool failures) {
    std::string text;
    for (const auto& result : device.checks) {
        if (!is_notable(result.status) || report.counts_as_failure(result.status) != failures) continue;
        text += fmt::format("<details{}><summary>{} <code>{}</code></summary>{}</details>\n", failures ? " open" : "",
                            badge(result.status), escape_xml(result.id), definitions(result.parts()));
    }
    if (text.empty()) return text;
    return fmt::format("<h3>{}</h3>\n{}", failures ? "Failures" : "Warnings and known corner cases", text);
}

std::string area_section(std::span<const CheckResult> area) {
    std::string bar, rows;
    for (const Status status : all_statuses) {
        if (const auto count = count_of(area, status); count > 0) {
            bar += fmt::format(R"(<i class="{}" style="flex:{}"></i>)", status_name(status), count);
        }
    }
    for (const auto& result : area) {
        rows += fmt::format("<tr><td>{}</td><td><code>{}</code></td><td>{}</td></tr>\n", badge(result.status),
                            escape_xml(result.id), escape_xml(result.status == Status::pass ? result.ran : result.got));
    }
    return fmt::format(
        "<details class=\"area\"><summary><b>{}</b><span class=\"bar\">{}</span><span>{}</span></summary>\n"
        "<table>\n{}</table></details>\n",
        area_of(area.front().id), bar, tally(area), rows);
}

}  // namespace

std::string html_of(const CheckReport& report) {
    std::string text = fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>clkit check: {0}</title>\n<style>\n{1}</style>\n</head>\n<body>\n"
        "<h1>clkit check <span class=\"badge {2}\">{0}</span></h1>\n",
        report.passed() ? "passed" : "failed", kernels::report_style.text(), report.passed() ? "pass" : "fail");
    for (const auto& note : report.notes) text += fmt::format("<p class=\"note\">{}</p>\n", escape_xml(note));
    for (const auto& device : report.devices) {
        text += fmt::format("<h2>{}</h2>\n{}<h3>Areas</h3>\n", escape_xml(device.device.title()),
                            definitions(circumstances(report, device)));
        for (const auto area : device.areas()) text += area_section(area);
        text += findings(report, device, true) + findings(report, device, false);
    }
    return text + "</body>\n</html>\n";
}

}  // namespace clkit

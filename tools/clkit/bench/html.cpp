#include <fmt/format.h>

#include "bench/catalogue.hpp"
#include "bench/report.hpp"
#include "kernels.hpp"
#include "support/markup.hpp"

namespace clkit::bench {
namespace {

std::string results_table(const DeviceReport& device, bool of_ceilings) {
    std::string rows;
    for (const Result& result : device.results) {
        if (is_ceiling(result.name) != of_ceilings) continue;
        std::string limit = limit_text(device, result);
        if (!limit.empty()) {
            limit = fmt::format(R"(<span class="share"><i style="width:{:.0f}%"></i></span>{})",
                                100 * std::min(device.limit_of(result).share, 1.0), limit);
        }
        rows += fmt::format(
            "<tr><td>{}</td><td>{}</td><td class=\"number\">{}</td><td class=\"number\">{}</td><td>{}</td></tr>\n",
            result.name, escape_xml(result.size), speed_text(result), noise_text(result), limit);
    }
    if (rows.empty()) return "";
    return fmt::format(
        "<h3>{}</h3>\n<div class=\"scrolls\"><table>\n<tr><th>Name</th><th>Size</th><th class=\"number\">Speed</th>"
        "<th class=\"number\">Noise</th><th>{}</th></tr>\n{}</table></div>\n",
        of_ceilings ? "Ceilings" : "Workloads", of_ceilings ? "" : "Share of its ceiling", rows);
}

std::string device_section(const DeviceReport& device) {
    std::string text = fmt::format("<h2>{}</h2>\n<p>Driver {}</p>\n", escape_xml(device.device.title()),
                                   escape_xml(device.device.driver));
    if (const std::string plot = roofline_of(device); !plot.empty()) {
        text += "<div class=\"scrolls\">" + plot +
                "</div>\n<p>A workload under the slope waits for memory, and one under the flat roof of its own colour "
                "for arithmetic. The nearer it is to that line, the less is left to gain.</p>\n";
    }
    text += results_table(device, false) + results_table(device, true);
    if (device.not_measured.empty()) return text;

    text += "<h3>Not measured</h3>\n<dl>\n";
    for (const auto& [name, failed, reason] : device.not_measured) {
        text += fmt::format("<dt>{}</dt><dd><span class=\"badge {}\">{}</span> {}</dd>\n", name,
                            failed ? "fail" : "unsupported", failed ? "failed" : "unsupported", escape_xml(reason));
    }
    return text + "</dl>\n";
}

}  // namespace

std::string html_of(const Report& report) {
    std::string body;
    for (const auto& note : report.notes) body += fmt::format("<p class=\"note\">{}</p>\n", escape_xml(note));
    for (const auto& device : report.devices) body += device_section(device);
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>clkit bench</title>
<style>{}{}</style></head>
<body><h1>clkit bench <span class="badge {}">{}</span></h1>
{}</body></html>
)",
                       kernels::report_style.text(), kernels::bench_style.text(), report.passed() ? "pass" : "fail",
                       report.passed() ? "verified" : "failed", body);
}

}  // namespace clkit::bench

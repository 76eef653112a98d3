#include <clkit/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "support/markup.hpp"
#include "trace/summary.hpp"

namespace clkit::trace {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string text_at(const Json& object, const char* key) { return object.at(key).get<std::string>(); }
std::uint64_t count_at(const Json& object, const char* key) { return object.at(key).get<std::uint64_t>(); }

std::string section(const std::string& text) { return text.empty() ? "" : "\n" + text; }

std::string setting(const Json& summary) {
    Rows rows;
    for (const auto& loader : summary["loaders"]) {
        rows.push_back({"loader", text_at(loader, "path") + (loader["method"] == "layer" ? " (traced as a layer)"
                                                                                         : " (traced by preloading)")});
    }
    for (const auto& device : summary["devices"]) {
        const bool is_one_of_many = summary["devices"].size() > 1;
        rows.push_back({is_one_of_many ? "device " + device["index"].dump() : "device", text_at(device, "title")});
    }
    if (summary["devices"].empty()) rows.push_back({"device", "none: no context was made"});
    rows.push_back({"calls", fmt::format("{}, of which {} failed", count_at(summary, "call_count"),
                                         count_at(summary, "failure_count"))});
    if (summary["processes"] > 1) rows.push_back({"processes", summary["processes"].dump()});
    return indent(table(rows));
}

std::string kernel_table(const Json& summary) {
    constexpr std::size_t most_rows = 100;
    std::vector<Json> kernels = summary["kernels"];
    if (kernels.empty()) return "";
    std::ranges::stable_sort(kernels, std::greater(), [](const Json& kernel) { return double{kernel["seconds"]}; });
    const bool names_devices = summary["devices"].size() > 1;
    Rows rows{{"kernel", "device", "launches", "device time", "each"}};
    for (const auto& kernel : std::span(kernels).first(std::min(kernels.size(), most_rows))) {
        const auto launches = count_at(kernel, "launches"), finished = count_at(kernel, "finished"),
                   timed = count_at(kernel, "timed");
        const double seconds = kernel["seconds"];
        rows.push_back({text_at(kernel, "name"), kernel["device"].dump(), std::to_string(launches),
                        timed > 0 ? format_seconds(seconds) : "-",
                        timed > 0 ? format_seconds(seconds / static_cast<double>(timed)) : "-",
                        finished < launches ? fmt::format("({} not seen to finish)", launches - finished)
                        : timed < finished  ? fmt::format("(the driver gave no time for {})", finished - timed)
                                            : ""});
    }
    for (auto& row : rows) {
        if (!names_devices) row.erase(row.begin() + 1);
    }
    const std::size_t left_out = kernels.size() + 1 - rows.size();
    return indent(table(rows) + (left_out > 0 ? fmt::format("and {} more, which --json lists\n", left_out) : ""));
}

std::string transfer_table(const Json& transfers) {
    Rows rows{{"data", "size", "calls"}};
    for (const auto& [key, label] : {std::pair("to_device", "to the device"),
                                     {"from_device", "from the device"},
                                     {"on_device", "copied or filled on the device"},
                                     {"mapped_for_writing", "mapped for writing"},
                                     {"mapped_for_reading", "mapped for reading"},
                                     {"host_memory", "used from the host's memory"},
                                     {"svm_copies", "copied to or from SVM"}}) {
        const Json& route = transfers[key];
        const bool is_always_shown = rows.size() < 3;
        if (route["calls"] == 0 && !is_always_shown) continue;
        rows.push_back({label, format_bytes(route["bytes"]), route["calls"].dump()});
    }
    return indent(table(rows));
}

std::string failure_list(const Json& summary) {
    std::string text;
    std::uint64_t listed = 0;
    for (const auto& failure : summary["failures"]) {
        const auto count = count_at(failure, "count");
        listed += count;
        text += text_at(failure, "call") +
                (failure["code"] == 0
                     ? " returned NULL"
                     : fmt::format(" failed with {} ({})", text_at(failure, "error"), failure["code"].dump()));
        text += (count > 1 ? fmt::format(", {} times\n", count) : "\n") + indent(text_at(failure, "cause")) + "\n";
        const std::string log = text_at(failure, "build_log");
        if (!log.empty()) text += "  Build log:\n" + indent(log, "    ") + "\n";
    }
    const auto total = count_at(summary, "failure_count");
    if (total > listed) text += fmt::format("and {} more, of too many kinds to list\n", total - listed);
    return indent(text);
}

}  // namespace

std::string report_text(const Json& summary) {
    std::string text = fmt::format("clkit trace: {} {}\n", quote_for_shell(summary["command"][0].get<std::string>()),
                                   text_at(summary["ending"], "text"));
    if (summary["status"] == "traced") {
        text += section(setting(summary)) + section(kernel_table(summary)) +
                section(summary["devices"].empty() ? "" : transfer_table(summary["transfers"])) +
                section(failure_list(summary));
    }
    std::string findings;
    for (const auto& finding : summary["findings"]) findings += text_at(finding, "text") + "\n";
    return printable(text + section(findings));
}

}  // namespace clkit::trace

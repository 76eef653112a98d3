#include "report.hpp"

#include <clkit/json.hpp>
#include <clkit/text.hpp>

#include <cstdio>

namespace clkit {
namespace {

std::string status_of(const Verdict& verdict) {
    if (verdict.exit == Exit::passed) return "passed";
    if (verdict.exit == Exit::unsupported) return "unsupported";
    return verdict.is_wrong_result ? "failed" : "error";
}

Json run_json(const Run& run) {
    Json measurements = Json::array();
    for (const auto& [name, work, seconds] : run.measurements) {
        measurements.push_back(
            {{"name", name}, {"seconds", seconds}, {"rate", work.rate(seconds)}, {"unit", work.unit()}});
    }
    return {{"device", device_summary(run.device)},
            {"status", status_of(run.verdict)},
            {"reason", run.verdict.reason},
            {"measurements", measurements},
            {"notes", run.notes},
            {"build_seconds", run.build_seconds},
            {"upload_seconds", run.upload_seconds},
            {"download_seconds", run.download_seconds}};
}

}  // namespace

void print_line(std::string_view line) {
    fmt::print("{}\n", line);
    std::fflush(stdout);
}

std::string verdict_text(const Verdict& verdict) {
    if (verdict.exit == Exit::passed) return "Passed!";
    const char* label = verdict.exit == Exit::unsupported ? "Unsupported"
                        : verdict.exit == Exit::failed    ? "Failed"
                                                          : "Error";
    return fmt::format("{}: {}", label, printable(verdict.reason));
}

std::string report_json(const Report& report) {
    Json json = {{"sample", report.sample},
                 {"status", status_of(report.verdict)},
                 {"reason", report.verdict.reason},
                 {"runs", Json::array()}};
    for (const Run& run : report.runs) json["runs"].push_back(run_json(run));
    if (!report.notice.empty()) json["notice"] = report.notice;
    if (!report.text.empty()) json["text"] = report.text;
    if (report.listed_devices) {
        for (const auto& device : *report.listed_devices) json["devices"].push_back(device_summary(device));
    }
    return document_text(json);
}

}  // namespace clkit

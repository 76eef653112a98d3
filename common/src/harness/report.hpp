#pragma once

#include <clkit/device_info.hpp>
#include <clkit/errors.hpp>
#include <clkit/sample.hpp>

#include <optional>
#include <string>
#include <vector>

namespace clkit {

struct Verdict {
    Exit exit = Exit::passed;
    std::string reason;
    bool is_wrong_result = false;
};

struct Run {
    DeviceInfo device;
    Verdict verdict;
    std::vector<Measurement> measurements;
    std::vector<std::string> notes;
    double build_seconds = 0, upload_seconds = 0, download_seconds = 0;
};

struct Report {
    std::string sample;
    Verdict verdict;
    std::vector<Run> runs;
    std::string notice;
    std::optional<std::vector<DeviceInfo>> listed_devices;
    std::string text;  // of --help and --version
};

// Prints at once, so that the line is not lost if the driver then crashes.
void print_line(std::string_view line);

// "Passed!", or what went wrong.
std::string verdict_text(const Verdict& verdict);

std::string report_json(const Report& report);

}  // namespace clkit

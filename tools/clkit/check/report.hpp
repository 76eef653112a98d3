#pragma once

#include <clkit/device_info.hpp>

#include <array>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace clkit {

enum class Status { pass, fail, crash, hang, warn, known, not_run, unsupported };

inline constexpr std::array all_statuses{Status::pass, Status::fail,  Status::crash,   Status::hang,
                                         Status::warn, Status::known, Status::not_run, Status::unsupported};

std::string_view status_name(Status status);
std::optional<Status> parse_status(std::string_view name);

// The driver did something wrong.
inline bool is_fault(Status status) {
    return status == Status::fail || status == Status::crash || status == Status::hang;
}

// Worth a paragraph in a report.
inline bool is_notable(Status status) { return is_fault(status) || status == Status::warn || status == Status::known; }

struct CheckResult {
    std::string id;
    Status status = Status::not_run;
    std::string advertised;
    std::string ran;
    std::string expected;
    std::string got;   // for `unsupported` and `not_run`, the reason
    std::string note;  // why it is `known`
    std::string repro;
    double seconds = 0;

    // The labelled parts of a notable result, and any result as plain text.
    [[nodiscard]] std::vector<std::pair<std::string_view, std::string>> parts() const;
    [[nodiscard]] std::string detail() const;
};

std::size_t count_of(std::span<const CheckResult> results, Status status);

// "412 pass, 2 fail, 96 unsupported"
std::string tally(std::span<const CheckResult> results);

struct DeviceReport {
    DeviceInfo device;
    std::vector<CheckResult> checks;  // in the order of their ids
    std::vector<std::string> untested;
    double seconds = 0;

    [[nodiscard]] std::vector<std::span<const CheckResult>> areas() const;
};

struct CheckReport {
    std::vector<DeviceReport> devices;
    std::vector<std::string> notes;
    std::vector<std::string> filters;
    std::vector<std::string> environment;  // NAME=value, for the variables that change what a driver does
    std::string system;
    bool strict = false;

    [[nodiscard]] bool counts_as_failure(Status status) const;
    [[nodiscard]] std::size_t failures(std::span<const CheckResult> results) const;
    [[nodiscard]] bool passed() const;
};

// The forms of a report.
std::string device_text(const CheckReport& report, const DeviceReport& device);
std::string closing_text(const CheckReport& report);
std::string json_of(const CheckReport& report);
std::string junit_of(const CheckReport& report);
std::string markdown_of(const CheckReport& report);
std::string html_of(const CheckReport& report);

// What a driver's maintainer asks first, as labels and values.
std::vector<std::pair<std::string_view, std::string>> circumstances(const CheckReport& report,
                                                                    const DeviceReport& device);

}  // namespace clkit

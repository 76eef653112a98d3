#include "bench/report.hpp"

#include <clkit/json.hpp>
#include <clkit/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "bench/catalogue.hpp"

namespace clkit::bench {

const Result* DeviceReport::find(std::string_view name) const {
    const auto found = std::ranges::find(results, name, &Result::name);
    return found == results.end() ? nullptr : &*found;
}

const Result* DeviceReport::memory_ceiling() const {
    const Result *read = find("memory_read"), *copy = find("memory_copy");
    if (read == nullptr || copy == nullptr) return read == nullptr ? copy : read;
    return read->per_second() >= copy->per_second() ? read : copy;
}

Limit DeviceReport::limit_of(const Result& result) const {
    if (is_ceiling(result.name)) return {result.name, 1};
    const Result *memory = memory_ceiling(), *arithmetic = find(result.arithmetic);
    if (memory == nullptr || (arithmetic == nullptr && result.operations > 0)) return {};
    const double to_move = result.bytes / memory->per_second();
    const double to_compute = arithmetic == nullptr ? 0 : result.operations / arithmetic->per_second();
    return {to_compute > to_move ? result.arithmetic : memory->name, std::max(to_move, to_compute) / result.seconds()};
}

bool Report::passed() const {
    return std::ranges::none_of(devices, [](const DeviceReport& device) {
        return std::ranges::any_of(device.not_measured, &NotMeasured::failed);
    });
}

double spread(std::vector<double> times) {
    std::ranges::sort(times);
    const std::size_t quarter = times.size() / 4;
    return (times.at(times.size() - 1 - quarter) - times.at(quarter)) / median(times);
}

std::string speed_text(const Result& result) {
    if (result.name == "launch_latency") return format_seconds(result.seconds());
    return result.work.format_rate(result.seconds());
}

std::string noise_text(const Result& result) {
    return result.times.size() < 3 ? "" : fmt::format("+/-{:.0f}%", 50 * spread(result.times));
}

std::string limit_text(const DeviceReport& device, const Result& result) {
    const Limit limit = device.limit_of(result);
    if (limit.name.empty() || is_ceiling(result.name)) return "";
    return fmt::format("{:.0f}% of {}", 100 * limit.share, limit.name);
}

std::string result_line(const DeviceReport& device, const Result& result) {
    return std::string(trim(fmt::format("{:16}{:15}{:>13} {:8} {}", result.name, result.size, speed_text(result),
                                        noise_text(result), limit_text(device, result))));
}

std::string json_of(const Report& report) {
    Json devices = Json::array();
    for (const DeviceReport& device : report.devices) {
        Json results = Json::array(), not_measured = Json::array();
        for (const Result& result : device.results) {
            const Limit limit = device.limit_of(result);
            Json& entry = results.emplace_back(Json{{"workload", result.name},
                                                    {"kind", is_ceiling(result.name) ? "ceiling" : "workload"},
                                                    {"size", result.size},
                                                    {"seconds", result.seconds()},
                                                    {"times", result.times},
                                                    {"rate", result.work.rate(result.seconds())},
                                                    {"unit", result.work.unit()},
                                                    {"limit", nullptr},
                                                    {"of_limit", nullptr}});
            if (!limit.name.empty()) entry.update({{"limit", limit.name}, {"of_limit", limit.share}});
            if (!is_ceiling(result.name)) entry.update({{"bytes", result.bytes}, {"operations", result.operations}});
        }
        for (const auto& [name, failed, reason] : device.not_measured) {
            not_measured.push_back(
                {{"workload", name}, {"status", failed ? "failed" : "unsupported"}, {"reason", reason}});
        }
        devices.push_back(
            {{"device", device_summary(device.device)}, {"results", results}, {"not_measured", not_measured}});
    }
    return document_text({{"kind", "bench"},
                          {"status", report.passed() ? "passed" : "failed"},
                          {"quick", report.is_quick},
                          {"notes", report.notes},
                          {"devices", devices}});
}

}  // namespace clkit::bench

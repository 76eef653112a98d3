#pragma once

#include <clkit/device_info.hpp>
#include <clkit/timing.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clkit::bench {

// A time whose result was verified. The last three fields are as in Task.
struct Result {
    std::string name, size;
    Work work;
    std::vector<double> times;
    double bytes = 0;
    double operations = 0;
    std::string arithmetic;

    [[nodiscard]] double seconds() const { return median(times); }
    [[nodiscard]] double per_second() const { return work.amount / seconds(); }
};

struct NotMeasured {
    std::string name;
    bool failed = false;  // else it is unsupported
    std::string reason;
};

// The ceiling that leaves a workload the least room, and how much of that room it uses.
struct Limit {
    std::string name;  // empty if a ceiling that it needs was not measured
    double share = 0;
};

struct DeviceReport {
    DeviceInfo device;
    std::vector<Result> results;
    std::vector<NotMeasured> not_measured;

    [[nodiscard]] const Result* find(std::string_view name) const;
    [[nodiscard]] const Result* memory_ceiling() const;  // the higher of the two
    [[nodiscard]] Limit limit_of(const Result& result) const;
};

struct Report {
    bool is_quick = false;
    std::vector<std::string> notes;
    std::vector<DeviceReport> devices;

    [[nodiscard]] bool passed() const;
};

// The width of the middle half of the times, as a share of their median.
double spread(std::vector<double> times);

// "2.99 TB/s", or for a latency its time.
std::string speed_text(const Result& result);

// "+/-2%", or nothing if there are too few times to tell.
std::string noise_text(const Result& result);

// "93% of memory_read", or nothing.
std::string limit_text(const DeviceReport& device, const Result& result);

std::string result_line(const DeviceReport& device, const Result& result);
std::string json_of(const Report& report);
std::string html_of(const Report& report);

// An SVG element, or nothing if there is no roof or nothing to put under it.
std::string roofline_of(const DeviceReport& device);

}  // namespace clkit::bench

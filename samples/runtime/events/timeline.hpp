#pragma once

#include <clkit/sample.hpp>
#include <clkit/text.hpp>

// When the device ran each command, as bars for the terminal and as a file in the Trace Event format.
class Timeline {
public:
    // The commands must have finished, on a queue with profiling. The first must be the earliest.
    void add(clkit::Sample& sample, std::string_view title,
             std::initializer_list<std::pair<std::string_view, cl::Event>> commands) {
        const cl_ulong origin = commands.begin()->second.getProfilingInfo<CL_PROFILING_COMMAND_START>();
        const auto microseconds = [&](cl_ulong time) {
            return static_cast<double>(std::max(time, origin) - origin) / 1e3;
        };
        const double span =
            microseconds(std::prev(commands.end())->second.getProfilingInfo<CL_PROFILING_COMMAND_END>());
        const auto column = [&](double time) { return static_cast<int>(std::min(time / (span + 1), 1.0) * 50); };

        sample.note("{}", title);
        entries_.push_back(
            fmt::format(R"({{"ph":"M","name":"process_name","pid":{},"args":{{"name":"{}"}}}})", ++queues_, title));
        int row = 0;
        for (const auto& [name, event] : commands) {
            const double start = microseconds(event.getProfilingInfo<CL_PROFILING_COMMAND_START>());
            const double end = std::max(start, microseconds(event.getProfilingInfo<CL_PROFILING_COMMAND_END>()));
            const std::string bar = std::string(column(start), ' ') + std::string(column(end) - column(start) + 1, '#');
            sample.note("  {:9}|{:51}| {}", name, bar, clkit::format_seconds((end - start) / 1e6));
            entries_.push_back(fmt::format(R"({{"ph":"X","name":"{}","pid":{},"tid":{},"ts":{},"dur":{}}})", name,
                                           queues_, ++row, start, end - start));
        }
    }

    [[nodiscard]] std::string json() const { return "{\"traceEvents\":[\n" + clkit::join(entries_, ",\n") + "\n]}\n"; }

private:
    int queues_ = 0;
    std::vector<std::string> entries_;
};

// Times other OpenCL libraries beside our tuned rungs, in one process and on the same data, and verifies both sides.

#include <clkit/numbers.hpp>
#include <clkit/options.hpp>
#include <clkit/selection.hpp>
#include <clkit/text.hpp>

#include <cstdio>
#include <optional>

#include "peers.hpp"

namespace clkit::peers {
namespace {

const std::vector<Flag> flags = {
    {"device", std::string(device_flag_help), "SPEC"},
    {"awkward", "use small, prime and skinny sizes"},
    {"i,iterations", "timed repeats, of which the median counts (default: 7)", "N"},
    {"h,help", "show this text"},
};

struct Job {
    const Workload* workload;
    std::string label;
    Sizes sizes;
};

const Workload& find_workload(const std::string& name) {
    std::vector<std::string> names;
    for (const Workload& workload : workloads()) {
        if (workload.name == name) return workload;
        names.push_back(workload.name);
    }
    throw UsageError("there is no workload called {}.{} There are: {}", name, suggestion(name, names), join(names));
}

// `request` is NAME, or NAME:SIZE,SIZE...
void add_jobs(std::vector<Job>& jobs, const std::string& request, const DeviceInfo& device, bool awkward) {
    const std::size_t colon = request.find(':');
    const std::string name = request.substr(0, colon);
    const Workload& workload = find_workload(name);
    const std::string& usual = awkward ? workload.awkward : device.is_gpu() ? workload.on_gpu : workload.on_cpu;
    for (const auto& text : split(colon == std::string::npos ? usual : request.substr(colon + 1), " ,")) {
        Job job{&workload, workload.name + " " + text};
        for (const auto& part : split(text, "x"))
            job.sizes.push_back(parse_count(workload.name, part, 1, Target::most_elements));
        if (job.sizes.size() != split(workload.dimensions, "x").size())
            throw UsageError("the size of {} is written {}, not {}", workload.name, workload.dimensions, text);
        jobs.push_back(std::move(job));
    }
}

// Prints the entries, and returns how many times as fast our first is as the fastest peer that was right.
std::optional<double> report(const std::string& label, const Contest& contest) {
    double best_peer = 0;
    for (const Entry& entry : contest.entries()) {
        if (!entry.is_ours && entry.failure.empty() && (best_peer == 0 || entry.seconds < best_peer))
            best_peer = entry.seconds;
    }
    std::string_view heading = label;
    for (const Entry& entry : contest.entries()) {
        std::string line = fmt::format("{:32} {:20}", std::exchange(heading, ""), entry.name);
        if (entry.failure.empty()) {
            line += fmt::format("{:>9} {:>15}", format_seconds(entry.seconds), contest.work.format_rate(entry.seconds));
            if (entry.is_ours && best_peer > 0) line += fmt::format(" {:7.2f}x", best_peer / entry.seconds);
        } else {
            line += "failed:\n" + indent(printable(entry.failure), "    ");
        }
        fmt::print("{}\n", line);
    }
    std::fflush(stdout);
    const auto rated = std::ranges::find(contest.entries(), true, &Entry::is_ours);
    if (best_peer == 0 || rated == contest.entries().end() || !rated->failure.empty()) return std::nullopt;
    return best_peer / rated->seconds;
}

Exit run_jobs(const DeviceInfo& device, const Arguments& arguments) {
    const std::size_t repeats = parse_count("-i", arguments.value("iterations").value_or("7"), 1, 1'000'000);
    std::vector<std::string> requests = arguments.operands();
    if (requests.empty()) {
        for (const Workload& workload : workloads()) requests.push_back(workload.name);
    }
    std::vector<Job> jobs;
    for (const auto& request : requests) add_jobs(jobs, lower(request), device, arguments.has("awkward"));

    fmt::print("peers on {}\n", device.title());
    Target target(device);
    Exit exit = Exit::passed;
    double log_sum = 0;
    std::size_t rated = 0;
    for (const Job& job : jobs) {
        Contest contest(target, repeats);
        try {
            job.workload->run(contest, job.sizes);
        } catch (const Unsupported& reason) {
            fmt::print("{:32} not run, as {}\n", job.label, reason.what());
            continue;
        }
        if (const auto ratio = report(job.label, contest)) {
            log_sum += std::log(*ratio);
            ++rated;
        }
        for (const Entry& entry : contest.entries()) {
            if (entry.is_ours && !entry.failure.empty()) exit = Exit::failed;
        }
    }
    if (rated > 0)
        fmt::print("The geometric mean of {} ratios to the fastest peer: {:.2f}x\n", rated, std::exp(log_sum / rated));
    return exit;
}

Exit run(const std::vector<std::string>& words) {
    std::ranges::sort(workloads(), {}, &Workload::name);
    const Arguments arguments(flags, words);
    if (arguments.has("help")) {
        fmt::print("{}\nWorkloads:\n", help_text("peers [flags] [WORKLOAD[:SIZE,...]]...",
                                                 "Time other OpenCL libraries beside the tuned rungs.", flags));
        for (const Workload& workload : workloads()) fmt::print("  {}:{}\n", workload.name, workload.dimensions);
        return Exit::passed;
    }
    Exit exit = Exit::passed;
    for (const DeviceInfo& device : chosen_devices(inventory().devices, device_spec(arguments.value("device")))) {
        exit = std::max(exit, run_jobs(device, arguments));
    }
    return exit;
}

}  // namespace
}  // namespace clkit::peers

int main(int argc, char** argv) {
    try {
        return static_cast<int>(clkit::peers::run({argv + 1, argv + argc}));
    } catch (...) {
        const clkit::Error error = clkit::current_error();
        std::fprintf(stderr, "peers: %s\n", error.what());
        return static_cast<int>(error.exit);
    }
}

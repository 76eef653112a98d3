#include "command.hpp"

#include <clkit/files.hpp>
#include <clkit/host_gpus.hpp>
#include <clkit/selection.hpp>
#include <clkit/text.hpp>

#include <set>

#include "bench/catalogue.hpp"
#include "bench/report.hpp"
#include "devices/discovery.hpp"
#include "support/terminal.hpp"
#include "support/workers.hpp"

namespace clkit {
namespace bench {

std::string known_name(std::string_view flag, std::string_view text, const std::vector<std::string>& names) {
    std::string name = lower(trim(text));
    if (std::ranges::count(names, name) > 0) return name;
    throw UsageError("{} does not know '{}'.{} There are: {}", flag, printable(text), suggestion(name, names),
                     join(names));
}

namespace {

// A workload brings the ceilings that it is rated against.
std::vector<std::string> chosen_names(const Arguments& arguments) {
    std::vector<std::string> names(std::begin(ceiling_names), std::end(ceiling_names));
    names.insert(names.end(), std::begin(workload_names), std::end(workload_names));
    if (!arguments.has("filter")) return names;

    std::set<std::string> chosen;
    for (const auto& list : arguments.values("filter")) {
        if (split(list, ", ").empty()) throw UsageError("--filter is empty: give names, as in fp32,scan");
        for (const auto& word : split(list, ", ")) chosen.insert(known_name("--filter", word, names));
    }
    if (!std::ranges::all_of(chosen, is_ceiling)) chosen.insert({"fp32", "memory_read", "memory_copy"});
    if (chosen.contains("matmul_double")) chosen.insert({"fp64", "fp64_matrix"});
    std::erase_if(names, [&](const std::string& name) { return !chosen.contains(name); });
    return names;
}

Result result_of(const std::string& name, const Json& message) {
    return {.name = name,
            .size = message.at("size"),
            .work = {message.at("amount"), message.at("noun")},
            .times = message.at("times"),
            .bytes = message.at("bytes"),
            .operations = message.at("operations"),
            .arithmetic = message.at("arithmetic")};
}

DeviceReport measure_device(const DeviceInfo& device, std::span<const std::string> names, bool is_quick, bool as_text) {
    DeviceReport report{device};
    std::size_t done = 0;
    const auto advance = [&](const std::string& line) {
        clear_status();
        if (as_text && !line.empty()) fmt::print("{}\n", line);
        std::fflush(stdout);
        if (++done < names.size()) show_progress(done, names.size(), names[done]);
    };
    const auto give_up = [&](bool failed, const std::string& reason) {
        const std::string& name = report.not_measured.emplace_back(names[done], failed, reason).name;
        if (failed) {
            advance(
                fmt::format("  {:16}{}\n{}", name, paint(Colour::red, "FAILED"), indent(printable(reason), "    ")));
        } else {
            // Few devices have matrix units, and the rest need not be told so.
            advance(name == "fp64_matrix" ? "" : fmt::format("  {:16}not run, as {}", name, printable(reason)));
        }
    };
    const auto on_message = [&](const Json& message, double& /*deadline*/) {
        if (message.contains("status")) return give_up(message["status"] == "failed", message.at("reason"));
        report.results.push_back(result_of(names[done], message));
        advance("  " + result_line(report, report.results.back()));
    };

    // After a crash or a hang, a new worker goes on with the next name.
    show_progress(0, names.size(), names.front());
    while (done < names.size()) {
        const std::vector<std::string> left(names.begin() + done, names.end());
        const auto ending = run_job({.worker = "bench",
                                     .request = {{"device", device}, {"names", left}, {"quick", is_quick}},
                                     .deadline = 120,
                                     .on_message = on_message});
        if (done < names.size()) give_up(true, ending.failure());
    }
    return report;
}

Exit run_bench(const Arguments& arguments) {
    const auto names = chosen_names(arguments);
    const auto html_path = arguments.value("html");
    if (html_path) require_writable(*html_path);
    const std::string spec = device_spec(arguments.value("device"));
    const auto discovery = discover_devices();
    const auto devices = matching_devices(discovery.devices, spec);

    Report report{.is_quick = arguments.has("quick"), .notes = discovery.problems};
    if (const auto notice = cpu_only_notice(discovery.devices); spec.empty() && !notice.empty()) {
        report.notes.push_back(notice);
    }
    if (report.is_quick || std::ranges::any_of(devices, &DeviceInfo::is_simulator)) {
        report.notes.emplace_back("--quick and simulators get tiny sizes, whose rates say little about a device");
    }

    const bool as_text = !arguments.has("json");
    for (const DeviceInfo& device : devices) {
        if (as_text) fmt::print("{}\n", paint(Colour::bold, "bench on " + printable(device.title())));
        report.devices.push_back(measure_device(device, names, report.is_quick, as_text));
    }
    if (html_path) write_file(*html_path, html_of(report));

    const bool measured =
        std::ranges::any_of(report.devices, [](const auto& device) { return !device.results.empty(); });
    if (as_text) {
        for (const auto& note : report.notes) fmt::print("Note: {}\n", printable(note));
        fmt::print("{}\n", !report.passed() ? paint(Colour::red, "Failed. `clkit check` can narrow it down.")
                           : measured       ? paint(Colour::green, "Passed!")
                                            : "Nothing was measured.");
    } else {
        fmt::print("{}", json_of(report));
    }
    return !report.passed() ? Exit::failed : measured ? Exit::passed : Exit::unsupported;
}

}  // namespace
}  // namespace bench

Command bench_command() {
    return {.name = "bench",
            .summary = "Measure each device's ceilings, and how near the tuned ladders come to them",
            .flags = {{"filter", "measure only these ceilings and workloads", "A,B"},
                      {"quick", "use tiny sizes: a test that everything runs, not a measurement"},
                      {"html", "also write one self-contained page, with a roofline plot", "FILE"}},
            .run = bench::run_bench};
}

}  // namespace clkit

#include "trace/summary.hpp"

#include <clkit/device_type.hpp>
#include <clkit/errors.hpp>
#include <clkit/host_gpus.hpp>
#include <clkit/text.hpp>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "devices/discovery.hpp"

namespace clkit::trace {
namespace {

// A program that is careless with memory may have written over the record, so nothing in it is trusted.
template <std::size_t Size>
std::string text_of(const char (&text)[Size]) {
    return std::string(trim({text, strnlen(text, Size)}));
}

const char* name_of(std::uint64_t call) { return call < call_count ? call_names[call] : "an unknown call"; }

// The slots that are in use, in the order of their arrival.
template <typename Entry, std::size_t Size>
auto slots_of(const Table<Entry, Size>& table) {
    std::vector<std::pair<std::uint64_t, const typename Table<Entry, Size>::Slot*>> numbered;
    for (const auto& slot : table.slots) {
        if (slot.order != 0) numbered.emplace_back(slot.order, &slot);
    }
    std::ranges::sort(numbered);
    std::vector<std::pair<Key, const Entry&>> entries;
    entries.reserve(numbered.size());
    for (const auto& [order, slot] : numbered) entries.emplace_back(slot->key, slot->entry);
    return entries;
}

template <std::size_t Size>
std::vector<std::string> names_in(const Table<Name, Size>& table) {
    std::vector<std::string> names;
    for (const auto& [key, name] : slots_of(table)) names.push_back(text_of(name.text));
    return names;
}

std::uint64_t sum_of(const Json& list, const char* key) {
    std::uint64_t sum = 0;
    for (const auto& item : list) sum += item.at(key).get<std::uint64_t>();
    return sum;
}

void add_calls(Json& summary, const Record& record) {
    std::uint64_t total = 0, failed = 0;
    summary["calls"] = Json::object();
    summary["unfinished_calls"] = Json::array();
    for (std::size_t call = 0; call < call_count; ++call) {
        const std::uint64_t count = record.entered[call];
        if (count > 0) summary["calls"][call_names[call]] = count;
        if (count > record.returned[call]) summary["unfinished_calls"].push_back(call_names[call]);
        total += count;
        failed += record.failed[call];
    }
    summary["call_count"] = total;
    summary["failure_count"] = failed;
    summary["processes"] = record.processes.load();
    summary["last_call"] = total > 0 ? Json(name_of(record.last_call)) : Json();
}

void add_devices_and_kernels(Json& summary, const Record& record) {
    std::map<Key, std::size_t> positions;
    Json &devices = summary["devices"] = Json::array(), &kernels = summary["kernels"] = Json::array();
    for (const auto& [key, device] : slots_of(record.devices)) {
        const DeviceInfo info{.index = static_cast<unsigned>(positions[key] = devices.size()),
                              .name = text_of(device.name),
                              .type = device_type_name(device.type),
                              .platform = text_of(device.platform),
                              .driver = text_of(device.driver),
                              .version = parse_version(text_of(device.version))};
        devices.push_back(device_summary(info));
        devices.back()["title"] = info.title();
        devices.back()["launches"] = 0;
    }
    const auto add = [&](const Kernel& kernel, const std::string& name) {
        const std::uint64_t launches = kernel.launches;
        if (launches == 0) return;
        const auto device = positions.find(kernel.device);
        if (device != positions.end()) {
            Json& count = devices[device->second]["launches"];
            count = count.get<std::uint64_t>() + launches;
        }
        kernels.push_back({{"name", name},
                           {"device", device != positions.end() ? Json(device->second) : Json()},
                           {"launches", launches},
                           {"finished", kernel.finished.load()},
                           {"timed", kernel.timed.load()},
                           {"seconds", static_cast<double>(kernel.nanoseconds) * 1e-9}});
    };
    summary["last_kernel"] = nullptr;
    for (const auto& [key, kernel] : slots_of(record.kernels)) {
        add(kernel, text_of(kernel.name));
        if (key == record.last_kernel) summary["last_kernel"] = text_of(kernel.name);
    }
    add(record.other_kernels, "(other kernels)");
}

Json transfers_of(const Record& record) {
    constexpr const char* names[route_count] = {"to_device",          "from_device", "on_device", "mapped_for_writing",
                                                "mapped_for_reading", "host_memory", "svm_copies"};
    Json transfers;
    for (std::size_t route = 0; route < route_count; ++route) {
        transfers[names[route]] = {{"bytes", record.bytes[route].load()}, {"calls", record.transfers[route].load()}};
    }
    return transfers;
}

Json failures_of(const Record& record) {
    std::map<Key, std::string> logs;
    for (const auto& [key, log] : slots_of(record.logs)) logs[key] = text_of(log.text);
    Json failures = Json::array();
    for (const auto& [key, failure] : slots_of(record.failures)) {
        std::string cause = text_of(failure.cause);
        if (failure.is_explained == 0) cause += (cause.empty() ? "" : "; ") + std::string(error_hint(failure.code));
        // A log goes with the first failure that it explains.
        failures.push_back({{"call", name_of(failure.call)},
                            {"error", failure.code == 0 ? "NULL" : error_name(failure.code)},
                            {"code", failure.code},
                            {"count", failure.count.load()},
                            {"cause", cause},
                            {"build_log", std::exchange(logs[failure.log], "")}});
    }
    return failures;
}

// Only now, and in a worker: asking from inside the program would start drivers that it never started.
std::string passed_over_gpu(const Json& devices) {
    const bool launched = sum_of(devices, "launches") > 0;
    const auto was_used = [&](const Json& device) { return !launched || device["launches"] > 0; };
    const auto is_beyond_cpu = [&](const Json& device) { return was_used(device) && device["type"] != "cpu"; };
    if (devices.empty() || std::ranges::any_of(devices, is_beyond_cpu)) return "";

    const auto notice = [](const std::string& gpu) {
        return "It used only the CPU, while a GPU was there: " + gpu + ".";
    };
    for (const auto& device : devices) {
        if (device["type"] == "gpu") return notice(device["title"]);
    }
    try {
        for (const auto& device : discover_devices().devices) {
            if (device.is_gpu()) return notice(device.title());
        }
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the system's own list remains
    }
    return cpu_only_notice({});
}

std::string why_untraced(const Record& record) {
    if (const auto libraries = names_in(record.untraced_libraries); !libraries.empty()) {
        return fmt::format(
            "it opened {} by itself, and no call to that came through clkit. Such a program can be traced only through "
            "a loader that has layers (ocl-icd 2.3 or Khronos's, not CUDA's) and that finds a driver.",
            join(libraries));
    }
    if (record.loads > 0) return "";
    return fmt::format(
        "it did not load the tracing library. It may be linked statically, be set-user-ID, or not be a {}-bit program.",
        sizeof(void*) * 8);
}

// Where a program was that did not end well.
std::string last_moment(const Json& summary, const Run& run) {
    const auto unfinished = summary["unfinished_calls"].get<std::vector<std::string>>();
    if (run.ending.code == 0 && (unfinished.empty() || run.left_children)) return "";
    const auto last_call = summary["last_call"].get<std::string>();
    std::string text = "The last call was " + last_call;
    if (unfinished == std::vector{last_call}) {
        text += ", which never returned.";
    } else {
        text += unfinished.empty() ? ", which had returned." : ". These never returned: " + join(unfinished) + ".";
    }
    if (summary["last_kernel"].is_null()) return text;
    return text + fmt::format(" The last kernel that was launched was {}.", summary["last_kernel"].get<std::string>());
}

void add_findings(Json& summary, const Record& record, const Run& run) {
    Json& findings = summary["findings"] = Json::array();
    const auto find = [&](const char* id, const std::string& text) {
        if (!text.empty()) findings.push_back({{"id", id}, {"text", text}});
    };
    const std::string obstacle = why_untraced(record);
    const bool was_called = summary["call_count"] > 0;
    summary["status"] = was_called ? "traced" : obstacle.empty() ? "no_calls" : "not_traced";
    if (run.left_children)
        find("still_running", "A child process is still running, and what it does from now on is not here.");
    if (!obstacle.empty()) {
        find("not_traced",
             (was_called ? "Part of the program could not be traced: " : "The program could not be traced: ") +
                 obstacle);
    } else if (!was_called) {
        find("no_calls",
             "The program never called OpenCL. (Calls are missed if a script clears the environment, or starts a "
             "statically linked program.)");
    }
    if (!was_called) return;

    find("cpu_only", passed_over_gpu(summary["devices"]));
    find("last_call", last_moment(summary, run));
    const auto extensions = names_in(record.extension_functions);
    if (!extensions.empty()) {
        find("extensions", "It looked up these functions, whose calls are not traced: " + join(extensions) + ".");
    }
    if (record.empty_launches > 0) {
        find("empty_launches",
             fmt::format("Launches with a global size of 0, which do nothing: {}.", record.empty_launches.load()));
    }
    const auto launches = sum_of(summary["kernels"], "launches");
    const bool may_have_missed_one =
        !obstacle.empty() || std::ranges::count(extensions, "clEnqueueCommandBufferKHR") > 0 ||
        std::ranges::count(summary["unfinished_calls"], Json("clEnqueueNDRangeKernel")) > 0;
    if (launches == 0) {
        find("no_kernel", may_have_missed_one ? "No launch of a kernel was seen." : "No kernel ever ran.");
    } else if (sum_of(summary["kernels"], "finished") == 0) {
        find("none_finished",
             "No kernel was reported as finished. The program may have ended without waiting for one.");
    }
}

Json ending_of(const Ending& ending) {
    if (ending.kind == Ending::Kind::exited) return {{"exit_code", ending.code}, {"text", ending.describe()}};
    constexpr int faults[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP};
    const bool crashed = std::ranges::count(faults, ending.code) > 0;
    return {{"signal", ending.code},
            {"text", crashed ? ending.describe() : "was ended by " + signal_name(ending.code)}};
}

}  // namespace

Json summarize(const Record& record, const Run& run) {
    Json summary{{"command", run.command},
                 {"ending", ending_of(run.ending)},
                 {"loaders", Json::array()},
                 {"transfers", transfers_of(record)},
                 {"failures", failures_of(record)}};
    for (const auto& [key, loader] : slots_of(record.loaders)) {
        summary["loaders"].push_back(
            {{"path", text_of(loader.path)}, {"method", loader.is_layered != 0 ? "layer" : "preload"}});
    }
    add_calls(summary, record);
    add_devices_and_kernels(summary, record);
    add_findings(summary, record, run);
    return summary;
}

}  // namespace clkit::trace

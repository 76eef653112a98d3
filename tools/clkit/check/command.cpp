#include "command.hpp"

#include <clkit/features.hpp>
#include <clkit/files.hpp>
#include <clkit/host_gpus.hpp>
#include <clkit/json.hpp>
#include <clkit/numbers.hpp>
#include <clkit/selection.hpp>
#include <clkit/slow_compiler.hpp>
#include <clkit/text.hpp>
#include <clkit/timing.hpp>

#include <uv.h>

#include <algorithm>
#include <set>

#include "check/known.hpp"
#include "check/patterns.hpp"
#include "check/repro.hpp"
#include "check/scheduler.hpp"
#include "devices/discovery.hpp"
#include "support/terminal.hpp"

namespace clkit {
namespace {

constexpr std::pair<const char*, std::string (*)(const CheckReport&)> report_files[] = {
    {"junit", junit_of}, {"markdown", markdown_of}, {"html", html_of}};

Exit list_checks(const Arguments& arguments) {
    const auto checks = select_checks(load_checks({}).checks, arguments.values("filter"));
    if (arguments.has("json")) {
        Json list = Json::array();
        for (const auto& check : checks) {
            list.push_back({{"id", check.id}, {"summary", check.summary}, {"needs", split(check.needs, ",")}});
        }
        fmt::print("{}", document_text({{"checks", list}}));
        return Exit::passed;
    }
    std::string_view previous;
    for (const auto& check : checks) {
        const std::string_view name = arguments.has("areas") ? area_of(check.id) : check.id;
        if (std::exchange(previous, name) != name) fmt::print("{}\n", name);
    }
    return Exit::passed;
}

Schedule schedule_of(const Arguments& arguments) {
    Schedule schedule;
    if (const auto text = arguments.value("timeout")) schedule.seconds_per_check = parse_seconds("--timeout", *text);
    if (const auto text = arguments.value("jobs")) schedule.jobs = parse_count("--jobs", *text, 1, 256);
    if (const auto text = arguments.value("max-allocation")) {
        schedule.most_allocation = parse_count("--max-allocation", *text, 1 << 20, std::uint64_t{1} << 48);
    }
    return schedule;
}

// Features by their own names, and extensions.
std::set<std::string> requirements_of(const Arguments& arguments) {
    std::set<std::string> names;
    for (const auto& list : arguments.values("require")) {
        if (split(list, ", ").empty()) throw UsageError("--require is empty: give features, as in fp64,svm");
        for (const auto& name : split(lower(list), ", ")) {
            names.emplace(name.starts_with("cl_") ? std::string_view(name) : feature_name(parse_feature(name)));
        }
    }
    return names;
}

CheckResult check_requirement(const DeviceInfo& device, const std::string& name) {
    const auto offered = offered_feature_names(device);
    const auto is_it = [&](const std::string& other) { return lower(other) == name; };
    const bool met = std::ranges::any_of(offered, is_it) || std::ranges::any_of(device.extensions, is_it);
    return {.id = "require/" + printable(name),
            .status = met ? Status::pass : Status::fail,
            .advertised = join(offered),
            .ran = "--require " + name,
            .expected = "the device advertises " + name,
            .got = met ? "" : "it does not"};
}

std::vector<KnownCase> users_known_cases(const Arguments& arguments) {
    std::vector<KnownCase> cases;
    for (const auto& path : arguments.values("known")) {
        std::ranges::move(parse_known(read_text_file(path, 1 << 20), path), std::back_inserter(cases));
    }
    return cases;
}

// A bug report must say if a driver was put in a mode that its makers may not support.
std::vector<std::string> driver_variables() {
    constexpr std::string_view prefixes[] = {"OCL_",       "OPENCL_",  "POCL_",   "RUSTICL_",  "LP_",
                                             "CL_CONFIG_", "IGC_",     "NEO",     "Override",  "HSA_",
                                             "GPU_",       "AMD_OCL_", "CLOVER_", "OCLGRIND_", "CUDA_CACHE"};
    std::vector<std::string> found;
    uv_env_item_t* items = nullptr;
    int count = 0;
    uv_os_environ(&items, &count);
    for (const uv_env_item_t& item : std::span(items, count)) {
        const std::string_view name = item.name;
        const bool of_driver = std::ranges::any_of(prefixes, [&](auto prefix) { return name.starts_with(prefix); });
        // Reports are pasted in public, and other programs' names start in the same ways.
        const auto is_in_name = [&](const char* word) { return lower(name).contains(word); };
        const bool is_secret =
            std::ranges::any_of(std::array{"key", "token", "secret", "pass", "auth", "neo4j", "neon"}, is_in_name);
        if (of_driver && !is_secret) found.push_back(fmt::format("{}={}", name, item.value));
    }
    uv_os_free_environ(items, count);
    std::ranges::sort(found);
    return found;
}

std::string system_name() {
    uv_utsname_t names{};
    uv_os_uname(&names);
    return fmt::format("{} {} {}, {}-bit process", names.sysname, names.release, names.machine, sizeof(void*) * 8);
}

Exit check_devices(const Arguments& arguments) {
    if (arguments.has("list") || arguments.has("areas")) return list_checks(arguments);

    // Whatever can be refused is refused before the first check runs.
    Schedule schedule = schedule_of(arguments);
    const auto requirements = requirements_of(arguments);
    auto known = users_known_cases(arguments);
    for (const auto& [flag, render] : report_files) {
        if (const auto path = arguments.value(flag)) require_writable(*path);
    }
    const auto repro_folder = arguments.value("repro");
    if (repro_folder) prepare_repro_folder(*repro_folder);
    const std::string spec = device_spec(arguments.value("device"));
    const auto discovery = discover_devices();
    const auto devices = matching_devices(discovery.devices, spec);
    const auto catalogue = load_checks(devices);
    const auto checks = select_checks(catalogue.checks, arguments.values("filter"));

    CheckReport report{.notes = discovery.problems,
                       .filters = arguments.values("filter"),
                       .environment = driver_variables(),
                       .system = system_name(),
                       .strict = arguments.has("strict")};
    if (const auto notice = cpu_only_notice(discovery.devices); spec.empty() && !notice.empty()) {
        report.notes.push_back(notice);
    }
    for (const auto& entry : known) {
        if (std::ranges::none_of(catalogue.checks, [&](const auto& check) { return id_fits(check.id, entry.id); })) {
            report.notes.push_back(fmt::format("--known lists {}, which matches no check", entry.id));
        }
    }
    std::ranges::move(built_in_known(), std::back_inserter(known));
    schedule.on_progress = [&](std::size_t done, std::string_view id) { show_progress(done, checks.size(), id); };

    const bool as_text = !arguments.has("json");
    for (std::size_t i = 0; i < devices.size(); ++i) {
        if (as_text) fmt::print("{}\n", paint(Colour::bold, "check on " + printable(devices[i].title())));
        std::fflush(stdout);
        if (!report.strict)
            schedule.is_known_to_hang = [&, i](const std::string& id) {
                return is_known_to_hang(devices[i], id, known);
            };
        const Stopwatch stopwatch;
        auto& device = report.devices.emplace_back(devices[i], run_checks(devices[i], i, checks, schedule),
                                                   catalogue.untested.at(i));
        device.seconds = stopwatch.seconds();
        if (compiles_slowly(devices[i]))
            report.notes.push_back(devices[i].name + " compiles slowly, so each built-in was tried at only two widths");
        mark_known(device, known);
        if (repro_folder) write_repros(report, i, checks, schedule, *repro_folder);
        for (const auto& name : requirements) device.checks.push_back(check_requirement(devices[i], name));
        std::ranges::sort(device.checks, {}, &CheckResult::id);
        clear_status();
        if (as_text) fmt::print("{}", device_text(report, device));
    }
    for (const auto& [flag, render] : report_files) {
        if (const auto path = arguments.value(flag)) write_file(*path, render(report));
    }
    fmt::print("{}", as_text ? closing_text(report) : json_of(report));
    return report.passed() ? Exit::passed : Exit::failed;
}

}  // namespace

Command check_command() {
    return {.name = "check",
            .summary = "Test whether each device does what it advertises",
            .flags = {{"filter", "run only these: areas, ids, words or patterns with *; !PATTERN leaves out", "A,B"},
                      {"list", "print the ids of the checks"},
                      {"areas", "print the areas of the checks"},
                      {"require", "fail where these features or extensions are not advertised", "A,B"},
                      {"known", "a list of failures to report as known, one id or pattern to a line", "FILE"},
                      {"strict", "count known failures as failures"},
                      {"timeout", "the time for one check (default 20s; five times that on a simulator)", "TIME"},
                      {"j,jobs", "checks at once (default: one for each core, up to 16)", "N"},
                      {"max-allocation", "the largest buffer to try (default 2G)", "BYTES"},
                      {"junit", "also write JUnit XML", "FILE"},
                      {"markdown", "also write Markdown, to paste into a bug report", "FILE"},
                      {"html", "also write one self-contained page", "FILE"},
                      {"repro", "write each failing check as a standalone C program", "DIR"}},
            .run = check_devices};
}

}  // namespace clkit

#include "compile/build.hpp"

#include <clkit/text.hpp>
#include <clkit/timing.hpp>

#include <algorithm>

#include "compile/advice.hpp"
#include "support/driver_caches.hpp"
#include "support/workers.hpp"

namespace clkit::compile {
namespace {

using Status = Build::Status;

constexpr double seconds_to_open_device = 20;

Diagnostic about(const SourceFile& file, std::string severity, std::string message) {
    return {.file = file.path, .severity = std::move(severity), .message = std::move(message)};
}

Build stated_build(const Json& outcome, const SourceFile& file, const Recipe& recipe) {
    Build build{.log = outcome.at("log").get<std::string>()};
    build.diagnostics = parse_log(build.log, file, recipe);
    for (const auto& kernel : outcome.at("kernels")) {
        build.kernels.push_back({kernel.at("name"), kernel.at("largest_group"), kernel.at("preferred_multiple"),
                                 kernel.at("local_memory"), kernel.at("private_memory")});
    }
    std::ranges::sort(build.kernels, {}, &KernelLimits::name);

    const int code = outcome.at("code");
    if (code == 0) return build;
    build.status = Status::failed;
    // Linkers and back ends name no line, so their log is given as it is.
    if (std::ranges::find(build.diagnostics, "error", &Diagnostic::severity) == build.diagnostics.end()) {
        const std::string cause = build.log.empty() ? std::string(error_hint(code)) : printable(build.log);
        build.diagnostics.push_back(
            about(file, "error",
                  fmt::format("{} failed with {} ({})\n{}", outcome.at("call").get<std::string>(), error_name(code),
                              code, indent(join(split(cause, "\n"), "\n"), "    "))));
    }
    return build;
}

Build cut_short(const JobResult& result, const SourceFile& file, bool was_compiling) {
    if (result.error) return {.status = Status::failed, .diagnostics = {about(file, "error", result.error->what())}};
    const bool hung = result.ending.kind == Ending::Kind::timed_out;
    const std::string words = result.ending.last_words();
    std::string message = (was_compiling ? "the compiler " : "while opening the device, the worker ") +
                          result.ending.describe() + (hung && was_compiling ? " (--timeout allows more)" : "");
    if (!words.empty()) message += "\n" + indent(words, "    ");
    return {
        .status = hung ? Status::timeout : Status::crash, .log = words, .diagnostics = {about(file, "error", message)}};
}

// Adds the builds of as many of the remaining files as one worker gets through.
void run_worker(const DeviceInfo& device, std::span<const SourceFile> files, const Recipe& recipe, double limit,
                std::vector<Build>& builds) {
    Json request{{"device", device}, {"options", recipe.options}};
    for (const auto& file : files.subspan(builds.size())) {
        request["files"].push_back({{"folder", file.folder}, {"text", recipe.preamble + file.text + "\n"}});
    }
    bool is_ready = false;
    Stopwatch stopwatch;
    const auto on_message = [&](const Json& message, double& deadline) {
        if (is_ready) {
            builds.push_back(stated_build(message, files[builds.size()], recipe));
            builds.back().seconds = stopwatch.seconds();
        }
        is_ready = true;
        deadline = limit;
        stopwatch = {};
    };
    // A cached program comes without its warnings, and some caches miss a change to a header.
    const auto result =
        run_job({"compile", std::move(request), seconds_to_open_device, driver_caches_off(), on_message});
    // A device that cannot be opened would fail in the same way for each file.
    while (builds.size() < files.size()) {
        builds.push_back(cut_short(result, files[builds.size()], is_ready));
        builds.back().seconds = std::exchange(stopwatch, {}).seconds();
        if (is_ready) break;
    }
}

}  // namespace

std::vector<Build> build_on(const DeviceInfo& device, std::span<const SourceFile> files, const Recipe& recipe,
                            double deadline) {
    std::vector<Build> builds;
    if (!device.available || !device.has_compiler) {
        const char* reason = device.available ? "the device has no compiler" : "the device is not available";
        for (const auto& file : files) {
            builds.push_back({.status = Status::unsupported, .diagnostics = {about(file, "note", reason)}});
        }
        return builds;
    }
    while (builds.size() < files.size()) run_worker(device, files, recipe, deadline, builds);
    for (std::size_t i = 0; i < files.size(); ++i) add_advice(builds[i], device, files[i], recipe);
    return builds;
}

}  // namespace clkit::compile

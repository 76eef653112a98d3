#include "command.hpp"

#include <clkit/files.hpp>
#include <clkit/numbers.hpp>
#include <clkit/selection.hpp>
#include <clkit/text.hpp>

#include <algorithm>
#include <future>

#include "compile/report.hpp"
#include "devices/discovery.hpp"
#include "support/terminal.hpp"

namespace clkit {
namespace {

// Takes the compiler's flags, which have one dash, out of the words. "-D X" becomes "-DX".
std::vector<std::string> take_compiler_flags(std::vector<std::string>& words) {
    std::vector<std::string> flags;
    for (auto word = words.begin(); word != words.end() && *word != "--";) {
        if (word->size() < 2 || !word->starts_with('-') || word->starts_with("--") || *word == "-h") {
            ++word;
            continue;
        }
        std::string flag = *word;
        word = words.erase(word);
        if (flag == "-D" || flag == "-I" || flag == "-U" || flag == "-x") {
            if (word == words.end() || trim(*word).empty()) throw UsageError("{} needs a value", flag);
            flag += (flag == "-x" ? " " : "") + *word;
            word = words.erase(word);
        }
        flags.push_back(flag);
    }
    return flags;
}

std::vector<compile::DeviceBuilds> build_everywhere(const compile::Report& report, const std::string& spec,
                                                    double deadline) {
    Scratch scratch;
    const auto recipe = compile::make_recipe(report.flags, scratch);
    auto devices = matching_devices(discover_devices().devices, spec);
    std::ranges::sort(devices, {}, &DeviceInfo::index);

    std::vector<std::future<std::vector<compile::Build>>> running(devices.size());
    std::ranges::transform(devices, running.begin(), [&](const DeviceInfo& device) {
        return std::async(std::launch::async, [&] { return build_on(device, report.files, recipe, deadline); });
    });
    std::vector<compile::DeviceBuilds> results;
    for (std::size_t i = 0; i < devices.size(); ++i) {
        show_progress(i, devices.size(), printable(devices[i].name));
        results.push_back({devices[i], running[i].get()});
    }
    clear_status();
    return results;
}

int compile_files(std::span<const std::string> given) {
    std::vector<std::string> words(given.begin(), given.end());
    compile::Report report{.flags = take_compiler_flags(words)};
    const Arguments arguments(flags_of(compile_command()), words);
    if (arguments.has("help")) {
        fmt::print("{}\nFlags with one dash go to the compiler: -DX=1, -I DIR, -cl-std=CL3.0, -w, -Werror...\n",
                   help_of(compile_command()));
        return 0;
    }
    if (arguments.operands().empty()) throw UsageError("name the files to build: clkit compile FILE.cl...");
    const double deadline = parse_seconds("--timeout", arguments.value("timeout").value_or("60"));
    const auto junit = arguments.value("junit");
    for (const auto& path : arguments.operands()) {
        report.files.push_back(compile::read_source(path));
    }
    // `--junit *.cl` would otherwise write over the first of them.
    if (junit && lower(*junit).ends_with(".cl")) {
        throw UsageError("--junit names the report to write, and {} looks like a kernel", printable(*junit));
    }
    if (junit) require_writable(*junit);

    report.devices = build_everywhere(report, device_spec(arguments.value("device")), deadline);
    if (junit) write_file(*junit, report.junit());
    fmt::print("{}", arguments.has("json") ? report.json() : report.text());
    return static_cast<int>(report.exit());
}

}  // namespace

Command compile_command() {
    return {.name = "compile",
            .operands = "FILE.cl...",
            .summary = "Build your kernels on every device",
            .flags = {{"junit", "also write the results as JUnit XML", "FILE"},
                      {"timeout", "how long one build may take (default: 60 s)", "TIME"}},
            .run_unparsed = compile_files};
}

}  // namespace clkit

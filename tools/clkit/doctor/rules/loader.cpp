#include <clkit/text.hpp>

#include <algorithm>

#include "doctor/rules/rules.hpp"

namespace clkit::doctor {
namespace {

std::string other_loaders(const Facts& facts) {
    std::string text;
    for (const auto& other : facts.loader.others) text += "\nAlso on the search path: " + other.describe() + ".";
    return text;
}

// Debuggers and simulators work this way, on purpose.
Verdict intercepted(const Facts& facts) {
    if (!facts.is_intercepted()) return {};
    const Outcome* fault = facts.together.fault();
    const std::string result = fault != nullptr ? "\n" + fault->describe()
                               : facts.works()  ? ""
                                                : " It lists no device.";
    return Finding{"preload-intercepts",
                   "LD_PRELOAD=" + facts.machine.variable("LD_PRELOAD"),
                   facts.together.library + " answers clGetPlatformIDs." + result,
                   {change_variable(facts, "LD_PRELOAD", std::nullopt, "To let programs reach the loader:")},
                   result.empty()};
}

Verdict unusable(const Facts& facts) {
    const Trial& trial = facts.together;
    const bool lacks_calls = trial.listing.state == Outcome::State::failed && trial.library.empty();
    if (trial.loaded() && !lacks_calls) return {};
    const File& file = facts.loader.file;
    const std::string evidence =
        fmt::format("{}.\n{}{}", file.describe(), trial.listing.describe(), other_loaders(facts));
    if (!file.exists()) return Finding{"loader-missing", file.path, evidence, replace_loader(facts)};
    return Finding{"loader-broken", file.path, evidence, replace_loader(facts)};
}

Verdict outdated(const Facts& facts) {
    const Platform* newest = nullptr;
    int version = facts.together.api;
    for (const auto& platform : facts.together.platforms) {
        // There are no new calls since 3.0 that programs link.
        const int needed = std::min(parse_version(platform.version), 300);
        if (needed <= version) continue;
        newest = &platform;
        version = needed;
    }
    const bool stops_samples =
        std::ranges::any_of(facts.loader.complaints, [](const auto& line) { return line.contains("not found"); });
    if (newest == nullptr && !stops_samples) return {};

    Strings evidence{"It has the calls of OpenCL " + format_version(facts.together.api) + "."};
    if (newest != nullptr) {
        evidence.push_back(fmt::format("The platform {} is {}: programs that use its newer calls cannot start.",
                                       newest->name, newest->version));
    }
    evidence.insert(evidence.end(), facts.loader.complaints.begin(), facts.loader.complaints.end());
    // Few programs link a call that is newer than 2.0.
    const bool matters = stops_samples || (facts.together.api < 200 && facts.machine.api >= 200);
    return Finding{"loader-outdated", facts.loader.file.path, join(evidence, "\n") + other_loaders(facts),
                   replace_loader(facts, version), !matters};
}

Verdict shadows(const Facts& facts) {
    const auto is_usable = [&](const File& other) { return other.architecture == facts.machine.architecture; };
    if (!std::ranges::any_of(facts.loader.others, is_usable)) return {};
    std::string evidence = "Programs get this one." + other_loaders(facts);
    for (const auto& complaint : facts.loader.complaints) evidence += "\n" + complaint;
    return Finding{"loader-shadows",
                   facts.loader.file.path,
                   evidence,
                   {{"Nothing, while OpenCL works. Loaders differ in the variables that they read."}}};
}

void judge_link_libraries(const Facts& facts, Findings& findings) {
    const Machine& machine = facts.machine;
    const auto fitting = std::ranges::find(machine.link_libraries, machine.architecture, &File::architecture);
    const bool has_fitting = fitting != machine.link_libraries.end();
    for (auto file = machine.link_libraries.begin(); file != machine.link_libraries.end(); ++file) {
        const std::string path = quote(facts, file->path);
        if (!file->exists()) {
            const std::string relink = fmt::format("ln -sfn {} {}", quote(facts, facts.loader.file.path), path);
            const Remedy remedy = facts.together.loaded()
                                      ? Remedy{"Point it at the loader:", {as_root(facts, relink, *file)}}
                                      : install(facts, Package::development, "Reinstall:");
            findings.push_back({"link-library-broken", file->path, file->describe() + ".", {remedy}});
        } else if (!file->architecture.empty() && file < fitting &&
                   (!has_fitting || has(machine.list_in("LIBRARY_PATH"), folder_of(file->path)))) {
            const Remedy remedy = has_fitting
                                      ? Remedy{"Name the right one when you configure a build:",
                                               {"cmake -S . -B build -DOpenCL_LIBRARY=" + quote(facts, fitting->path)}}
                                      : install(facts, Package::development, "Install the one for this architecture:");
            findings.push_back(
                {"link-library-broken",
                 file->path,
                 fmt::format("{}, and this machine's programs are {}.", file->describe(), machine.architecture),
                 {remedy}});
        }
    }

    Strings missing;
    if (machine.header.empty()) missing.emplace_back("CL/cl.h");
    if (machine.link_libraries.empty()) missing.emplace_back("libOpenCL.so");
    if (missing.empty() || machine.system != "linux") return;
    findings.push_back({"development-files-missing",
                        join(missing, " and "),
                        "Not in the usual folders. Programs that are already built need only libOpenCL.so.1.",
                        {install(facts, Package::development, "To build programs of your own, install:")}});
}

}  // namespace

void judge_loader(const Facts& facts, Findings& findings) {
    constexpr Verdict (*rules[])(const Facts&) = {intercepted, unusable, outdated, shadows};
    if (const Verdict verdict = first_verdict(rules, facts)) findings.push_back(*verdict);
    judge_link_libraries(facts, findings);
}

}  // namespace clkit::doctor

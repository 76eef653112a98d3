#include <clkit/text.hpp>

#include <algorithm>

#include "doctor/rules/rules.hpp"

namespace clkit::doctor {
namespace {

bool failed_to_load(const Registration& driver) {
    return !driver.alone.loaded() && driver.alone.listing.state == Outcome::State::failed;
}

std::string load_evidence(const Registration& driver) {
    const File& file = driver.library_file;
    const bool is_unfound = !file.exists() && file.path == file_name(file.path);
    return fmt::format("{}.\nThe system says: {}",
                       is_unfound ? file.path + " is not on the library search path" : file.describe(),
                       driver.alone.listing.describe());
}

// Images carry this registration so that `docker run --gpus all` works.
Verdict nvidia_placeholder(const Facts& facts, const Registration& driver) {
    const Machine& machine = facts.machine;
    const bool has_nvidia = std::ranges::count(machine.gpus, nvidia, &HostGpu::vendor_id) > 0 ||
                            std::ranges::count(machine.nodes, nvidia, &Node::vendor_id) > 0;
    const bool is_absent = failed_to_load(driver) && !driver.library_file.exists() &&
                           driver.library_file.links.empty() && driver.failed_dependency().empty() &&
                           driver.copies.empty();
    if (!machine.in_container || has_nvidia || driver.library != "libnvidia-opencl.so.1" || !is_absent) return {};
    return Finding{"nvidia-icd-without-gpu",
                   driver.subject(),
                   "It names libnvidia-opencl.so.1, which comes in with the GPU.",
                   {{"Nothing. On a host with an NVIDIA GPU, start the container with --gpus all."}}};
}

Verdict missing_in_wsl(const Facts& facts, const Registration& driver) {
    return failed_to_load(driver) ? nvidia_in_wsl(facts, driver) : Verdict{};
}

// "amdocl" for amdocl32.dll, libamdocl64.so and amdocl-i386.icd.
std::string without_architecture(const std::string& path) {
    std::string name = lower(library_stem(path));
    for (const std::string_view mark : {".icd", "lib", "x86", "amd64", "i386", "i686", "aarch64", "armhf", "bit"}) {
        if (const auto at = name.find(mark); at != std::string::npos) name.erase(at, mark.size());
    }
    std::erase_if(name, [](char letter) { return letter < 'a' || letter > 'z'; });
    return name;
}

Verdict wrong_architecture(const Facts& facts, const Registration& driver) {
    const std::string& architecture = driver.library_file.architecture;
    if (!failed_to_load(driver) || architecture.empty() || architecture == facts.machine.architecture) return {};
    const std::string evidence =
        fmt::format("{}, and this program is {}.", driver.library_file.describe(), facts.machine.architecture);
    const auto twin = std::ranges::find_if(facts.registrations, [&](const Registration& other) {
        return other.is_read() && other.alone.listing.passed() &&
               (without_architecture(other.library) == without_architecture(driver.library) ||
                (!driver.file.path.empty() &&
                 without_architecture(other.file.path) == without_architecture(driver.file.path)));
    });
    if (twin != facts.registrations.end()) {
        return Finding{
            "other-architecture",
            driver.subject(),
            evidence + "\nIts twin loads: " + twin->subject(),
            {{"Nothing. Programs of each architecture get their own driver, and may see different features."}}};
    }
    return Finding{"wrong-architecture", driver.subject(),
                   evidence + "\nThe system says: " + driver.alone.listing.describe(),
                   repoint_or_disable(facts, driver)};
}

Verdict failed_dependency(const Facts& facts, const Registration& driver) {
    const std::string dependency = driver.failed_dependency(), name = file_name(dependency);
    if (dependency.empty()) return {};
    const bool is_outdated = driver.alone.listing.text.contains("version `");
    Remedies remedies = suspect_variables(facts, driver);
    for (const auto& copy : driver.copies) {
        // Only preloading gets ahead of a library that the program has loaded already.
        const std::string advice =
            fmt::format("There is {} at {}. Let programs find it:", is_outdated ? "a newer one" : "one", copy);
        if (is_outdated) remedies.push_back(change_variable(facts, "LD_PRELOAD", copy, advice, &driver));
        remedies.push_back(prepend_to_variable(facts, "LD_LIBRARY_PATH", folder_of(copy), advice, &driver));
    }
    if (!is_outdated) {
        remedies.push_back(find_package_of(facts, name));
        return Finding{"dependency-missing", driver.subject(), load_evidence(driver), remedies};
    }
    remedies.push_back(
        {fmt::format("Update {}, or install a build of the driver that was made for this system.", dependency)});
    return Finding{"dependency-outdated", driver.subject(), load_evidence(driver), remedies};
}

Verdict missing(const Facts& facts, const Registration& driver) {
    if (!failed_to_load(driver) || driver.library_file.exists()) return {};
    const bool is_elsewhere =
        std::ranges::any_of(driver.copies, [&](const auto& copy) { return file_name(copy) == driver.library; });
    Remedies remedies = repoint_or_disable(facts, driver);
    if (facts.machine.in_container && family_of(driver) == Family::nvidia_gpu) {
        remedies.back() = {"Start the container with --gpus all, and with compute among NVIDIA_DRIVER_CAPABILITIES."};
    }
    if (!is_elsewhere) return Finding{"driver-missing", driver.subject(), load_evidence(driver), remedies};
    return Finding{"driver-not-on-path", driver.subject(), load_evidence(driver) + "\nFound: " + join(driver.copies),
                   remedies};
}

Verdict unloadable(const Facts& facts, const Registration& driver) {
    if (!failed_to_load(driver)) return {};
    const File& file = driver.library_file;
    Remedies remedies = suspect_variables(facts, driver) + repoint_or_disable(facts, driver);
    if (!file.readable) {
        remedies.back() = {"Let everyone read it, and enter the folders above it:",
                           {as_root(facts, "chmod a+r " + quote(facts, file.path), file)}};
    }
    return Finding{"driver-unloadable", driver.subject(), load_evidence(driver), remedies};
}

Verdict not_a_driver(const Facts& facts, const Registration& driver) {
    const Outcome& listing = driver.alone.listing;
    if (listing.state != Outcome::State::failed || listing.step != "clGetExtensionFunctionAddress") return {};
    const bool is_loader = library_stem(driver.library) == "libOpenCL";
    return Finding{
        "not-a-driver",
        driver.subject(),
        fmt::format("{}.\n{}{}", driver.library_file.describe(), listing.describe(),
                    is_loader ? " It is a loader." : ""),
        {disable(facts, driver, "Name the driver's own library there, or take the registration out of use:")}};
}

Verdict fatal(const Facts& facts, const Registration& driver) {
    const Outcome& outcome = driver.alone.listing.is_fatal() ? driver.alone.listing : driver.alone.exit;
    if (!outcome.is_fatal()) return {};
    if (const Verdict cause = pocl_cache_unusable(facts, driver)) return cause;
    const std::string evidence =
        fmt::format("{}, and was tried by itself.\n{}", driver.library_file.describe(), outcome.describe());
    const Remedies remedies =
        suspect_variables(facts, driver) +
        Remedies{disable(facts, driver, "Every OpenCL program meets this. Update the driver, or take it out of use:")};
    if (outcome.step == Outcome::exiting) return Finding{"driver-fails-at-exit", driver.subject(), evidence, remedies};
    if (outcome.state == Outcome::State::hung) return Finding{"driver-hangs", driver.subject(), evidence, remedies};
    return Finding{"driver-crashes", driver.subject(), evidence, remedies};
}

}  // namespace

Verdict judge_loading(const Facts& facts, const Registration& driver) {
    constexpr Verdict (*rules[])(const Facts&, const Registration&) = {
        nvidia_placeholder, missing_in_wsl, wrong_architecture, failed_dependency, missing, unloadable,
        not_a_driver,       fatal};
    return first_verdict(rules, facts, driver);
}

}  // namespace clkit::doctor

#include <clkit/text.hpp>

#include <algorithm>

#include "doctor/rules/rules.hpp"

namespace clkit::doctor {
namespace {

// A kernel that failed on a device, with nothing in the process but its driver.
struct Case {
    const Facts& facts;
    const Registration& driver;
    const Outcome& outcome;
    std::string subject;
    std::string evidence;

    [[nodiscard]] bool mentions(std::string_view words) const {
        return lower(outcome.text + outcome.output).contains(words);
    }

    [[nodiscard]] Remedy out_of_use(const std::string& advice) const {
        return driver.library.empty() ? Remedy{advice}
                                      : disable(facts, driver, advice + " Until then, take it out of use:");
    }

    // Variables are tried first, since they can bring about any of these.
    [[nodiscard]] Finding finding(Id id, const Remedies& remedies) const {
        return {id, subject, evidence,
                (driver.library.empty() ? Remedies{} : suspect_variables(facts, driver)) + remedies};
    }
};

Verdict bad_cache(const Case& failure) { return pocl_cache_unusable(failure.facts, failure.driver); }

Verdict no_libclc(const Case& failure) {
    if (!failure.mentions("mesa3d") && !failure.mentions("libclc")) return {};
    return failure.finding(
        "libclc-missing",
        {failure.out_of_use("Clover claims GPUs that libclc does not cover. Use rusticl or ROCm for this one.")});
}

Verdict no_nvvm(const Case& failure) {
    const Outcome& outcome = failure.outcome;
    if (family_of(failure.driver) != Family::nvidia_gpu || outcome.step != "clBuildProgram" || outcome.is_fatal() ||
        !outcome.text.empty() || failure.facts.machine.has_nvvm) {
        return {};
    }
    Finding finding = failure.finding(
        "nvidia-compiler-missing",
        {failure.facts.machine.in_container ? Remedy{"Update the NVIDIA Container Toolkit on the host, or bind the "
                                                     "host's libnvidia-nvvm.so.4 into the container with -v."}
                                            : find_package_of(failure.facts, "libnvidia-nvvm.so.4")});
    finding.evidence += "\nlibnvidia-nvvm.so.4 is not on the library search path.";
    return finding;
}

Verdict unknown_cpu(const Case& failure) {
    if (!failure.mentions("unknown target cpu")) return {};
    return failure.finding("llvm-unknown-cpu",
                           {{"Install a PoCL that was built with a newer LLVM, such as conda-forge's:",
                             {"micromamba install -c conda-forge pocl"}}});
}

Verdict no_linker(const Case& failure) {
    constexpr std::string_view signs[] = {"/ld: ",  "ld: cannot", "ld: library",    "ld.lld",       "cannot find -l",
                                          "crti.o", "crtbegin",   "linker command", "final linking"};
    if (std::ranges::none_of(signs, [&](auto sign) { return failure.mentions(sign); })) return {};
    return failure.finding(
        "kernel-cannot-link",
        {prepend_to_variable(failure.facts, "PATH", "/usr/bin",
                             "The driver runs the system's linker, so let it find that:", &failure.driver),
         install(failure.facts, Package::linker,
                 "The driver needs the system's linker and the C library's development files:")});
}

Verdict by_stage(const Case& failure) {
    const Outcome& outcome = failure.outcome;
    const Remedy update = failure.out_of_use("Update or reinstall the driver.");
    if (outcome.step == Outcome::exiting) return failure.finding("driver-fails-at-exit", {update});
    if (outcome.state == Outcome::State::hung) {
        return failure.finding("kernel-hangs",
                               {failure.out_of_use("If the machine is only slow, try --timeout 60. If not, see what "
                                                   "dmesg says, and update the driver and the kernel.")});
    }
    if (outcome.step == "clBuildProgram") return failure.finding("build-fails", {update});
    if (outcome.text.contains("the result is wrong")) return failure.finding("wrong-result", {update});
    if (outcome.code == 0) return failure.finding("kernel-fails", {update});
    return failure.finding("kernel-fails",
                           {failure.out_of_use(fmt::format(
                               "Hint: {}. If no other program is holding the device, update or reinstall the driver.",
                               error_hint(outcome.code)))});
}

void judge_platform(const Facts& facts, const Registration& driver, const Platform& platform, Findings& findings) {
    constexpr Verdict (*rules[])(const Case&) = {bad_cache, no_libclc, no_nvvm, unknown_cpu, no_linker, by_stage};
    for (const auto& device : platform.devices) {
        if (!device.kernel.is_bad()) continue;
        const Case failure{facts, driver, device.kernel, driver.library.empty() ? device.name : driver.subject(),
                           fmt::format("On {} ({}, driver {}):\n{}", device.name, platform.name, device.driver,
                                       device.kernel.describe())};
        if (const Verdict verdict = first_verdict(rules, failure)) findings.push_back(*verdict);
    }
}

}  // namespace

void judge_kernels(const Facts& facts, Findings& findings) {
    for (const auto& driver : facts.registrations) {
        if (!facts.is_active(driver)) continue;
        for (const auto& platform : driver.alone.platforms) judge_platform(facts, driver, platform, findings);
    }
    // Platforms with no registration: Apple's, Microsoft's, and those of a driver that stands in for the loader.
    for (const auto& platform : facts.together.platforms) {
        if (facts.owner_of(platform) == nullptr) judge_platform(facts, Registration{}, platform, findings);
    }
}

}  // namespace clkit::doctor

#include <clkit/text.hpp>

#include <algorithm>

#include "doctor/rules/rules.hpp"

namespace clkit::doctor {
namespace {

using Standing = Registration::Standing;

bool reads_nothing(const Facts& facts) { return std::ranges::none_of(facts.registrations, &Registration::is_read); }

bool has_gpu(const Registration& driver) {
    return std::ranges::any_of(driver.alone.devices(), [](const Device* device) { return device->type == "gpu"; });
}

// A driver that the loader does not read is at fault only for what its absence costs.
bool is_missed(const Facts& facts, const Registration& driver) { return has_gpu(driver) || reads_nothing(facts); }

std::string offer_of(const Registration& driver) {
    return fmt::format("By itself, {} offers {}.", driver.library, driver.alone.device_infos().front().title());
}

Verdict misnamed(const Facts& facts, const Registration& driver) {
    if (driver.standing != Standing::misnamed || !facts.would_add_device(driver)) return {};
    return Finding{"icd-misnamed",
                   driver.subject(),
                   "Loaders read only files whose names end in .icd, in lower case.\n" + offer_of(driver),
                   {register_driver(facts, driver)}};
}

Verdict mistyped(const Facts& facts, const Registration& driver) {
    if (driver.standing != Standing::mistyped) return {};
    return Finding{"registry-value-ignored",
                   driver.subject(),
                   fmt::format("Its type is {}. The loader takes only {}.", driver.value.type,
                               driver.value.of_adapter ? "a REG_SZ" : "a REG_DWORD of 0"),
                   {driver.library.empty() ? disable(facts, driver, "") : register_driver(facts, driver)}};
}

Verdict other_bits(const Facts& facts, const Registration& driver) {
    if (driver.standing != Standing::other_bits || !reads_nothing(facts) || facts.works()) return {};
    return Finding{"wrong-architecture",
                   driver.subject(),
                   fmt::format("{} is registered for {}-bit programs, and no driver is for {}-bit ones such as this.",
                               driver.library, driver.value.bits, facts.machine.bits),
                   {install(facts, Package::pocl, "")}};
}

Verdict unregistered(const Facts& facts, const Registration& driver) {
    if (driver.standing != Standing::unregistered || !facts.would_add_device(driver)) return {};
    return Finding{"driver-unregistered",
                   driver.subject(),
                   "No .icd file names it. " + offer_of(driver),
                   {register_driver(facts, driver)},
                   !is_missed(facts, driver) && family_of(driver) != Family::nvidia_gpu};
}

Verdict set_aside(const Facts& facts, const Registration& driver) {
    if (driver.standing != Standing::set_aside || !facts.would_add_device(driver)) return {};
    const bool is_file = driver.origin == Registration::Origin::file;
    return Finding{is_file ? Id("icd-misnamed") : Id("registry-value-ignored"),
                   driver.subject(),
                   (is_file ? "Loaders read only files whose names end in .icd.\n"
                            : "A value other than 0 turns a driver off.\n") +
                       offer_of(driver),
                   {register_driver(facts, driver)},
                   !is_missed(facts, driver)};
}

Verdict in_other_folder(const Facts& facts, const Registration& driver) {
    const Vendors& vendors = facts.vendors;
    if (driver.standing != Standing::other_folder || !vendors.understood || !facts.would_add_device(driver)) return {};
    const std::string evidence = fmt::format("The loader reads only {}, and not {}.\n{}", vendors.place.path,
                                             driver.file.path, offer_of(driver));
    if (!vendors.variable.empty()) {
        if (reads_nothing(facts) && !has_gpu(driver)) return {};  // the empty folder is the finding
        Remedy unset =
            change_variable(facts, vendors.variable, std::nullopt, "To use the drivers of the usual folder:");
        if (unset.experiment) unset.experiment->wanted = driver.alone;
        return Finding{"driver-hidden", vendors.variable + "=" + vendors.place.path, evidence,
                       has_gpu(driver) ? Remedies{unset, register_driver(facts, driver)} : Remedies{unset},
                       !has_gpu(driver)};
    }
    const std::string conda = facts.machine.variable("CONDA_PREFIX");
    if (conda.empty() || !facts.loader.file.path.starts_with(conda)) {
        return Finding{
            "driver-hidden", driver.subject(), evidence, {register_driver(facts, driver)}, !is_missed(facts, driver)};
    }
    Remedy remedy = register_driver(facts, driver);
    remedy.advice =
        "Install conda-forge's ocl-icd-system, or register the driver in the environment. The system's files stay as "
        "they are:";
    return Finding{"conda-hides-driver", driver.subject(), evidence, {remedy}, !is_missed(facts, driver)};
}

Finding nothing_registered(const Facts& facts) {
    const Vendors& vendors = facts.vendors;
    const auto gpus = facts.gpus_without_device();
    const Remedy installation =
        gpus.empty() || facts.machine.in_container
            ? install(facts, Package::pocl,
                      "The loader and the headers are not a driver. Install one; PoCL runs on any CPU:")
            : install_gpu_driver(facts, gpus.front());
    const std::string result = " So clGetPlatformIDs finds no platform (-1001).";
    if (facts.machine.is_windows()) {
        return {"no-driver-registered",
                R"(HKLM\SOFTWARE\Khronos\OpenCL\Vendors)",
                "Neither this key nor a display adapter names a driver." + result,
                {installation}};
    }
    const File& folder = vendors.place;
    std::string evidence =
        (folder.is_folder() && folder.readable ? folder.path + " holds no .icd file" : folder.describe()) + "." +
        result;
    if (folder.exists() && !folder.readable) {
        return {"icd-unreadable",
                folder.path,
                evidence,
                {{"Let everyone read it:", {as_root(facts, "chmod a+rx " + quote(facts, folder.path), folder)}}}};
    }
    if (vendors.variable.empty()) return {"no-driver-registered", folder.path, evidence, {installation}};

    evidence += "\n" + vendors.variable + " chose that folder.";
    const std::string command = installation.commands.empty() ? "" : " (" + installation.commands.front() + ")";
    Remedies remedies{
        change_variable(facts, vendors.variable, std::nullopt,
                        "Install a driver" + command + " and copy its .icd file there, or use the usual folder:")};
    for (const auto& driver : facts.registrations) {
        if (driver.standing != Standing::other_folder || !driver.works_alone()) continue;
        const std::string other = folder_of(driver.file.path) + "/";
        const bool is_inside = other.starts_with(folder.path);
        remedies.insert(is_inside ? remedies.begin() : remedies.end(),
                        change_variable(facts, vendors.variable, other, "Name the folder that has the .icd files:"));
    }
    return {"no-driver-registered", folder.path, evidence, remedies + Remedies{installation}};
}

}  // namespace

void judge_unread(const Facts& facts, Findings& findings) {
    constexpr Verdict (*rules[])(const Facts&, const Registration&) = {misnamed,     mistyped,  other_bits,
                                                                       unregistered, set_aside, in_other_folder};
    bool is_explained = !facts.vendors.understood;
    for (const auto& driver : facts.registrations) {
        const Verdict verdict = first_verdict(rules, facts, driver);
        if (verdict) findings.push_back(*verdict);
        is_explained |=
            verdict.has_value() || (driver.standing == Standing::ignored_variable && facts.would_add_device(driver));
    }
    if (reads_nothing(facts) && facts.together.platforms.empty() && !is_explained)
        findings.push_back(nothing_registered(facts));
}

}  // namespace clkit::doctor

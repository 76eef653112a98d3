#include <clkit/text.hpp>

#include <algorithm>

#include "doctor/rules/rules.hpp"

namespace clkit::doctor {
namespace {

using Drivers = std::vector<const Registration*>;

// Why a trial falls short of what the drivers did alone. Empty if it does not.
std::string shortfall(const Trial& trial, const Drivers& drivers) {
    if (!trial.was_tried()) return "";
    const bool all_work =
        std::ranges::all_of(drivers, [](const Registration* driver) { return driver->alone.fault() == nullptr; });
    if (const Outcome* fault = trial.fault(); fault != nullptr && (all_work || fault == &trial.listing))
        return fault->describe();
    for (const Registration* driver : drivers) {
        if (!driver->works_alone() || trial.covers(driver->alone)) continue;
        const Platform& platform = driver->alone.platforms.front();
        const bool is_listed =
            std::ranges::any_of(trial.platforms, [&](const auto& other) { return other.is_same_as(platform); });
        return fmt::format("The platform {} ({}) {}.", platform.name, platform.version,
                           is_listed ? "loses its device" : "is not listed");
    }
    return "";
}

bool cures(const Trial& trial, const Drivers& drivers) {
    return trial.was_tried() && shortfall(trial, drivers).empty();
}

Findings layers_at_fault(const Facts& facts, const Drivers& drivers) {
    if (!cures(facts.without_layers, drivers)) return {};
    Remedies remedies;
    Strings names;
    for (const auto& layer : facts.layers) {
        remedies.push_back(remove_layer(facts, layer));
        names.push_back(layer.file.empty() ? layer.library + " in OPENCL_LAYERS" : layer.file);
    }
    if (facts.layers.size() > 1 && facts.layers.back().file.empty()) {
        remedies.push_back(change_variable(facts, "OPENCL_LAYERS", std::nullopt, "Do without the layers:"));
    }
    return {
        {"layer-breaks", join(names), shortfall(facts.together, drivers) + "\nWithout layers, all is well.", remedies}};
}

Finding faulty_loader(const Facts& facts, const Drivers& drivers, const std::string& reason,
                      const Remedies& first = {}) {
    return {"loader-faulty", facts.loader.file.path, shortfall(facts.together, drivers) + "\n" + reason,
            first + replace_loader(facts)};
}

Findings loader_at_fault(const Facts& facts, const Drivers& drivers) {
    if (facts.without_drivers.fault() != nullptr)
        return {faulty_loader(facts, drivers, "It fails with no driver at all, too.")};
    if (cures(facts.unsorted, drivers)) {
        return {
            faulty_loader(facts, drivers, "All is well when the loader does not sort the platforms.",
                          {change_variable(facts, "OCL_ICD_PLATFORM_SORT", "none", "Update the loader. Until then:")})};
    }
    if (facts.loader.family.empty()) {
        return {faulty_loader(facts, drivers, "Each driver works by itself, and this is none of the known loaders.")};
    }
    return {};
}

Findings drivers_rejected(const Facts& facts, const Drivers& drivers) {
    Findings findings;
    for (const Registration* driver : drivers) {
        const std::string symptom = shortfall(driver->with_loader, {driver});
        if (symptom.empty()) continue;
        std::string evidence = fmt::format("{} answers when it is called directly. As the only driver of {}:\n{}",
                                           driver->library, facts.loader.file.path, symptom);
        if (driver->bound_now.was_tried() && !driver->bound_now.loaded()) {
            evidence +=
                "\nLoaders that resolve every symbol at once refuse it: " + driver->bound_now.listing.describe();
        }
        if (!std::ranges::all_of(driver->alone.platforms, &Platform::declares_icd)) {
            evidence += "\nIts platform does not declare cl_khr_icd with a suffix, as loaders require.";
        }
        Remedies remedies = replace_loader(facts);
        remedies.pop_back();
        for (auto& remedy : remedies) {
            if (remedy.experiment) remedy.experiment->wanted = driver->alone;
        }
        if (facts.loader.reads("OCL_ICD_ASSUME_ICD_EXTENSION")) {
            remedies.insert(remedies.begin(),
                            change_variable(facts, "OCL_ICD_ASSUME_ICD_EXTENSION", "1",
                                            "Update the driver. Until then, let the loader trust it:", driver));
        }
        remedies.push_back(disable(facts, *driver, "Update the driver, or take it out of use:"));
        findings.push_back({"driver-rejected", driver->subject(), evidence, remedies});
    }
    return findings;
}

Finding conflict(const Facts& facts, const Drivers& drivers, const Trial& trial) {
    const Registration* extra = drivers.size() == 2 ? extra_of(*drivers[0], *drivers[1]) : nullptr;
    Strings subjects, compilers;
    Remedies remedies;
    for (const Registration* driver : drivers) {
        subjects.push_back(driver->subject());
        for (const auto& path : driver->alone.compilers)
            compilers.push_back(fmt::format("{} loads {}.", driver->library, path));
        if (extra != nullptr && extra != driver) continue;
        // Best of all is to give up a driver that has no device to lose.
        const bool loses = driver->alone.devices().empty() || (trial.listing.passed() && !trial.covers(driver->alone));
        remedies.insert(
            loses ? remedies.begin() : remedies.end(),
            disable(facts, *driver,
                    "Take one of them out of use, or give each program a folder of its own in OCL_ICD_VENDORS:"));
    }
    // The order in which they load may change what happens.
    const std::string as_pair = shortfall(trial, drivers), as_installed = shortfall(facts.together, drivers);
    std::string evidence = "Each works by itself. In one process:\n" + as_pair;
    if (!as_installed.empty() && as_installed != as_pair) evidence += "\nAs installed: " + as_installed;
    return {"drivers-conflict", join(subjects, " and "),
            compilers.empty() ? evidence : evidence + "\n" + join(compilers, "\n"), remedies};
}

Findings pairs_in_conflict(const Facts& facts, const Drivers& /*drivers*/) {
    Findings findings;
    for (const auto& pair : facts.pairs) {
        const Drivers both{&facts.registrations.at(pair.first), &facts.registrations.at(pair.second)};
        if (!shortfall(pair.trial, both).empty()) findings.push_back(conflict(facts, both, pair.trial));
    }
    return findings;
}

Findings last_resort(const Facts& facts, const Drivers& drivers) {
    if (drivers.size() > 1) return {conflict(facts, drivers, facts.together)};
    if (drivers.empty() || !cures(drivers[0]->with_loader, drivers)) {
        return {faulty_loader(facts, drivers, "No driver does this by itself.")};
    }
    return {{"driver-rejected",
             drivers[0]->subject(),
             shortfall(facts.together, drivers) +
                 "\nThe loader takes the same library from a new .icd file in a new folder.",
             {register_driver(facts, *drivers[0])}}};
}

}  // namespace

void judge_interference(const Facts& facts, Findings& findings) {
    if (!facts.has_interference()) return;
    Drivers drivers;
    for (const auto& driver : facts.registrations) {
        if (facts.is_active(driver) && driver.alone.listing.passed()) drivers.push_back(&driver);
    }
    for (const auto rule : {layers_at_fault, loader_at_fault, drivers_rejected, pairs_in_conflict, last_resort}) {
        const Findings found = rule(facts, drivers);
        findings.insert(findings.end(), found.begin(), found.end());
        if (!found.empty()) return;
    }
}

}  // namespace clkit::doctor

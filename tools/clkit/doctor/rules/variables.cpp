#include <clkit/text.hpp>

#include <algorithm>

#include "doctor/rules/rules.hpp"

namespace clkit::doctor {
namespace {

std::string setting(const Facts& facts, const std::string& name) { return name + "=" + facts.machine.variable(name); }

std::string fault_of_value(const Facts& facts) {
    const Vendors& vendors = facts.vendors;
    if (vendors.place.path.empty()) return "It is empty, and this loader then looks nowhere.";
    if (vendors.place.is_folder()) return "This loader needs a slash at the end of the folder's name.";
    if (vendors.parts.size() > 1) return "It is a list, and the loader takes one folder.";
    return vendors.place.describe() + (vendors.place.exists() ? ", and this loader takes only a folder." : ".");
}

void invalid_vendors(const Facts& facts, Findings& findings) {
    if (facts.vendors.understood) return;
    const std::string& name = facts.vendors.variable;
    Remedies remedies;
    for (const auto& part : facts.vendors.parts) {
        if (!part.exists()) continue;
        if (!part.architecture.empty() && facts.loader.reads("OCL_ICD_FILENAMES")) {
            Remedy moved = prepend_to_variable(facts, "OCL_ICD_FILENAMES", part.path,
                                               "This loader takes libraries in another variable:");
            moved.commands.push_back("unset " + name);
            if (moved.experiment) moved.experiment->changes[name] = std::nullopt;
            remedies.push_back(moved);
            continue;
        }
        const std::string folder = part.is_folder() ? part.path : folder_of(part.path);
        remedies.push_back(change_variable(facts, name, folder + (folder.ends_with('/') ? "" : "/"),
                                           "Name one folder of .icd files, with a slash at the end:"));
    }
    remedies.push_back(change_variable(facts, name, std::nullopt, "Let the loader look in its usual place:"));
    findings.push_back({"vendors-variable-invalid", setting(facts, name), fault_of_value(facts), remedies});
}

void ignored_variables(const Facts& facts, Findings& findings) {
    for (const std::string name : {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH", "OPENCL_LAYERS"}) {
        const bool is_overridden = name == "OPENCL_VENDOR_PATH" && facts.vendors.variable == "OCL_ICD_VENDORS";
        if (facts.machine.variable(name).empty() || (facts.loader.reads(name) && !is_overridden)) continue;
        Finding finding{"variable-ignored",
                        setting(facts, name),
                        facts.loader.reads(name) ? "OCL_ICD_VENDORS is set too, and takes its place."
                                                 : fmt::format("{} does not read {}.", facts.loader.file.path, name),
                        {{"Nothing, unless you counted on it."}},
                        /*harmless=*/true};
        for (const auto& driver : facts.registrations) {
            if (driver.variable != name || driver.is_read() || !facts.would_add_device(driver)) continue;
            finding.evidence += "\nSo this working driver is left out: " + driver.library;
            if (finding.harmless) finding.remedies = {register_driver(facts, driver)};
            finding.harmless = false;
        }
        findings.push_back(finding);
    }
}

void invalid_default_platform(const Facts& facts, Findings& findings) {
    const std::string name = "OCL_ICD_DEFAULT_PLATFORM";
    const std::size_t count = facts.together.platforms.size();
    if (!facts.machine.variables.contains(name) || !facts.loader.reads(name) || count == 0) return;
    for (std::size_t i = 0; i < count; ++i) {
        if (facts.machine.variable(name) == std::to_string(i)) return;
    }
    findings.push_back(
        {"default-platform-invalid",
         setting(facts, name),
         fmt::format("The platforms are numbered from 0 to {}. Calls that pass no platform will fail.", count - 1),
         {change_variable(facts, name, std::nullopt, "Let the first platform be the default:")}});
}

void layers(const Facts& facts, Findings& findings) {
    for (const auto& layer : facts.layers) {
        const std::string subject = layer.file.empty() ? layer.library + " in OPENCL_LAYERS" : layer.file;
        const Remedy removal = remove_layer(facts, layer);
        if (layer.alone.listing.text.contains("clInitLayerWithProperties")) {
            Remedy remedy = change_variable(facts, "OCL_ICD_FORCE_LEGACY_TERMINATION", "1",
                                            "Update the layer, or let the loader start it in the old way:");
            remedy.experiment.reset();  // a kernel runs with or without the layer
            findings.push_back({"layer-not-loaded", subject, layer.alone.listing.describe(), {remedy}});
        } else if (layer.alone.listing.is_bad()) {
            findings.push_back({"layer-not-loaded", subject, layer.alone.listing.describe(), {removal}});
        } else if (!facts.without_layers.was_tried()) {
            findings.push_back({"layer-active", subject, "A layer can change what any call does.", {removal}});
        }
    }
}

}  // namespace

void judge_variables(const Facts& facts, Findings& findings) {
    if (!facts.together.loaded()) return;
    for (const auto rule : {invalid_vendors, ignored_variables, invalid_default_platform, layers})
        rule(facts, findings);
}

}  // namespace clkit::doctor

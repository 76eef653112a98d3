#include "doctor/rules/remedies.hpp"

#include <clkit/text.hpp>

#include <algorithm>

#include "doctor/drivers.hpp"
#include "support/markup.hpp"

namespace clkit::doctor {
namespace {

using Origin = Registration::Origin;

void include(Experiment& experiment, const Registration& driver) {
    if (!experiment.drivers) experiment.drivers.emplace();
    if (!has(*experiment.drivers, driver.library)) experiment.drivers->push_back(driver.library);
    for (const auto& platform : driver.alone.platforms) experiment.wanted.platforms.push_back(platform);
}

Experiment working_drivers(const Facts& facts, const Registration& except) {
    Experiment experiment;
    for (const auto& driver : facts.registrations) {
        if (&driver != &except && facts.is_active(driver) && driver.works_alone()) include(experiment, driver);
    }
    return experiment;
}

std::string write_line(const Facts& facts, const std::string& line, const std::string& path, const File& permission) {
    const std::string print = "printf '%s\\n' " + quote(facts, line);
    const std::string tee = as_root(facts, "tee", permission);
    return fmt::format("{} {} {}", print, tee == "tee" ? ">" : "| " + tee, quote(facts, path));
}

std::string rename_to_disable(const Facts& facts, const std::string& path) {
    return fmt::format("mv {} {}", quote(facts, path), quote(facts, path + ".disabled"));
}

std::string set_in_registry(const Facts& facts, const std::string& library, unsigned number) {
    return fmt::format(R"(reg add HKLM\SOFTWARE\Khronos\OpenCL\Vendors /v {} /t REG_DWORD /d {} /f /reg:{})",
                       quote(facts, library), number, facts.machine.bits);
}

Remedy set_list(const Facts& facts, const std::string& name, const Strings& items, const std::string& advice,
                const Registration* driver) {
    const auto value = items.empty() ? std::nullopt : std::optional(join(items, facts.machine.list_separator()));
    return change_variable(facts, name, value, advice, driver);
}

}  // namespace

Remedies operator+(Remedies first, const Remedies& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::string quote(const Facts& facts, std::string_view text) {
    if (!facts.machine.is_windows()) return quote_for_shell(text);
    // cmd expands a percent sign even between quotes. No file's name holds a quote or a line break.
    std::string result = "\"";
    for (const char letter : text) {
        if (letter != '"' && letter != '\n' && letter != '\r')
            result += letter == '%' ? "\"^%\"" : std::string(1, letter);
    }
    return result + "\"";
}

std::string as_root(const Facts& facts, const std::string& command, const File& file) {
    return facts.machine.is_root || file.changeable ? command : "sudo " + command;
}

Remedy change_variable(const Facts& facts, const std::string& name, const std::optional<std::string>& value,
                       const std::string& advice, const Registration* driver) {
    Experiment experiment{.changes = {{name, value}}};
    if (driver != nullptr) include(experiment, *driver);
    const std::string command = facts.machine.is_windows() ? "set " + quote(facts, name + "=" + value.value_or(""))
                                : value ? fmt::format("export {}={}", quote(facts, name), quote(facts, *value))
                                        : "unset " + quote(facts, name);
    return {advice, {command}, experiment};
}

Remedy prepend_to_variable(const Facts& facts, const std::string& name, const std::string& item,
                           const std::string& advice, const Registration* driver) {
    Strings items = facts.machine.list_in(name);
    items.insert(items.begin(), item);
    return set_list(facts, name, items, advice, driver);
}

Remedy remove_from_variable(const Facts& facts, const std::string& name, const std::string& item,
                            const std::string& advice, const Registration* driver) {
    Strings items = facts.machine.list_in(name);
    std::erase_if(items, [&](const std::string& other) { return other == item || other == item + "/"; });
    return set_list(facts, name, items, advice, driver);
}

Remedies suspect_variables(const Facts& facts, const Registration& driver) {
    Remedies remedies;
    Remedy all{"These variables keep the driver from working:", {}, Experiment{}};
    for (const auto& [name, value] : facts.machine.variables) {
        if (!steers_drivers(name)) continue;
        const std::string advice = fmt::format("{}={} keeps the driver from working:", name, value);
        remedies.push_back(change_variable(facts, name, std::nullopt, advice, &driver));
        all.commands.push_back(remedies.back().commands.front());
        all.experiment->changes[name] = std::nullopt;
    }
    include(*all.experiment, driver);
    if (remedies.size() > 1) remedies.push_back(all);
    for (const auto& folder : facts.machine.list_in("LD_LIBRARY_PATH")) {
        const std::string advice = "A library in " + folder + " takes the place of one that the driver needs:";
        remedies.push_back(remove_from_variable(facts, "LD_LIBRARY_PATH", folder, advice, &driver));
    }
    return remedies;
}

Remedy rewrite(const Facts& facts, const Registration& driver, const std::string& library, const std::string& advice) {
    Remedy remedy{advice};
    if (driver.origin == Origin::variable) {
        Strings items = facts.machine.list_in(driver.variable);
        std::ranges::replace(items, driver.library, library);
        remedy = set_list(facts, driver.variable, items, advice, nullptr);
    } else if (driver.origin == Origin::registry) {
        remedy = disable(facts, driver, advice);
        remedy.commands.push_back(set_in_registry(facts, library, 0));
    } else {
        // Writing through a link would change some other file.
        const File& file = driver.file;
        if (!file.links.empty()) remedy.commands.push_back(as_root(facts, "rm " + quote(facts, file.path), file));
        remedy.commands.push_back(write_line(facts, library, file.path, file));
    }
    remedy.experiment = Experiment{.drivers = Strings{library}};
    return remedy;
}

Remedy disable(const Facts& facts, const Registration& driver, const std::string& advice) {
    const Experiment others = working_drivers(facts, driver);
    Remedy remedy{advice};
    if (driver.variable == "OCL_ICD_VENDORS" && !facts.vendors.place.is_folder()) {
        return change_variable(facts, driver.variable, std::nullopt, advice);
    }
    if (driver.origin == Origin::variable) {
        remedy = remove_from_variable(facts, driver.variable, driver.library, advice);
    } else if (driver.origin == Origin::file) {
        remedy.commands = {as_root(facts, rename_to_disable(facts, driver.file.path), driver.file)};
    } else if (driver.value.of_adapter) {
        return {"Reinstall the GPU's driver, choosing a clean installation."};
    } else {
        remedy = {advice + "\n(In a command prompt that runs as administrator.)",
                  {set_in_registry(facts, driver.library, 1)}};
    }
    remedy.experiment = others.drivers ? std::optional(others) : std::nullopt;
    return remedy;
}

Remedies repoint_or_disable(const Facts& facts, const Registration& driver) {
    Remedies remedies;
    for (const auto& copy : driver.failed_dependency().empty() ? driver.copies : Strings{}) {
        remedies.push_back(rewrite(facts, driver, copy, "The driver is at " + copy + ". Name that file:"));
    }
    remedies.push_back(disable(facts, driver, "Reinstall the driver's package, or take the registration out of use:"));
    return remedies;
}

Remedy register_driver(const Facts& facts, const Registration& driver) {
    Remedy remedy{"Register it where the loader looks:", {}, working_drivers(facts, driver)};
    include(*remedy.experiment, driver);
    if (facts.machine.is_windows()) {
        remedy.advice = "Register it, in a command prompt that runs as administrator:";
        remedy.commands = {set_in_registry(facts, driver.library, 0)};
        return remedy;
    }
    const File& folder = facts.vendors.place;
    if (!facts.vendors.understood || (!facts.vendors.variable.empty() && !folder.is_folder())) {
        return {"Let " + facts.vendors.variable + " name a folder, and put an .icd file there that names " +
                driver.library};
    }

    std::string name = family_of(driver) == Family::nvidia_gpu ? "nvidia" : library_stem(driver.library);
    if (name.starts_with("lib")) name.erase(0, 3);
    const auto is_taken = [&](const Registration& other) {
        return other.is_read() && file_name(other.file.path) == name + ".icd";
    };
    while (std::ranges::any_of(facts.registrations, is_taken)) name += "-2";

    if (!folder.exists()) remedy.commands.push_back(as_root(facts, "mkdir -p " + quote(facts, folder.path), folder));
    const std::string path = folder.path + (folder.path.ends_with('/') ? "" : "/") + name + ".icd";
    remedy.commands.push_back(write_line(facts, driver.library, path, folder));
    return remedy;
}

Remedy remove_layer(const Facts& facts, const Layer& layer) {
    const std::string advice = "To do without it:";
    if (layer.file.empty()) return remove_from_variable(facts, "OPENCL_LAYERS", layer.library, advice);
    return {advice, {as_root(facts, rename_to_disable(facts, layer.file))}};
}

Remedies replace_loader(const Facts& facts, int least_api) {
    Remedies remedies;
    const std::string folder = folder_of(facts.loader.file.path);
    const Strings path = facts.machine.list_in("LD_LIBRARY_PATH");
    if (has(path, folder) || has(path, folder + "/")) {
        remedies.push_back(
            remove_from_variable(facts, "LD_LIBRARY_PATH", folder, "Take its folder off the search path:"));
    }
    for (const auto& other : facts.loader.others) {
        if (other.architecture != facts.machine.architecture || facts.machine.is_windows()) continue;
        remedies.push_back(
            prepend_to_variable(facts, "LD_PRELOAD", other.path, "Use the other loader of this machine:"));
    }
    for (auto& remedy : remedies) {
        if (!remedy.experiment) continue;
        remedy.experiment->changes_loader = true;
        remedy.experiment->wanted.api = least_api;
    }
    const std::string advice = facts.loader.file.exists()
                                   ? "Remove or replace " + facts.loader.file.path + ". A loader comes with:"
                                   : "Install the loader:";
    return remedies + Remedies{install(facts, Package::loader, advice)};
}

}  // namespace clkit::doctor

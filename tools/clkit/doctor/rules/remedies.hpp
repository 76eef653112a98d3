#pragma once

#include <string>
#include <string_view>

#include "doctor/findings.hpp"

// The remedies that rules share, as commands for the shell of the machine that the facts are about.
namespace clkit::doctor {

Remedies operator+(Remedies first, const Remedies& second);

// One word of a command, for sh or for cmd.
std::string quote(const Facts& facts, std::string_view text);

// With sudo, unless the user is root or may change `file` anyway.
std::string as_root(const Facts& facts, const std::string& command, const File& file = {});

// No value unsets it. The experiment is the whole installation, or only `driver` if there is one.
Remedy change_variable(const Facts& facts, const std::string& name, const std::optional<std::string>& value,
                       const std::string& advice, const Registration* driver = nullptr);
Remedy prepend_to_variable(const Facts& facts, const std::string& name, const std::string& item,
                           const std::string& advice, const Registration* driver = nullptr);
Remedy remove_from_variable(const Facts& facts, const std::string& name, const std::string& item,
                            const std::string& advice, const Registration* driver = nullptr);

// Unsetting, in turn, each variable that could be behind a driver's failure.
Remedies suspect_variables(const Facts& facts, const Registration& driver);

// Makes a registration name `library`, and nothing else.
Remedy rewrite(const Facts& facts, const Registration& driver, const std::string& library, const std::string& advice);

// Takes a registration out of use, in a way that can be undone.
Remedy disable(const Facts& facts, const Registration& driver, const std::string& advice);

// Pointing the registration at each copy of its library that was found, or else disabling it.
Remedies repoint_or_disable(const Facts& facts, const Registration& driver);

// Registers a driver where the loader looks.
Remedy register_driver(const Facts& facts, const Registration& driver);

Remedy remove_layer(const Facts& facts, const Layer& layer);

// Making programs use each of the other loaders, or else installing a new one.
Remedies replace_loader(const Facts& facts, int least_api = 0);

enum class Package { loader, development, pocl, linker, nvidia_driver, amd_driver, intel_driver };
Remedy install(const Facts& facts, Package package, const std::string& advice);
Remedy install_gpu_driver(const Facts& facts, const HostGpu& gpu);
Remedy pass_into_container(const HostGpu& gpu);
Remedy find_package_of(const Facts& facts, const std::string& file);

}  // namespace clkit::doctor

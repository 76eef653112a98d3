#pragma once

#include <clkit/errors.hpp>

#include <optional>
#include <string>
#include <vector>

#include "doctor/facts.hpp"
#include "doctor/kinds.hpp"

namespace clkit::doctor {

// The installation as a remedy would leave it. It succeeds if a kernel runs on every device that is then listed.
struct Experiment {
    Changes changes;
    std::optional<Strings> drivers;  // in place of the ones that are installed
    Trial wanted;                    // the devices that must be among them
    bool changes_loader = false;
};

struct Remedy {
    std::string advice;
    Strings commands;
    std::optional<Experiment> experiment;
};

using Remedies = std::vector<Remedy>;

enum class Severity { error, warning, note };

struct Finding {
    Id id;
    std::string subject;
    std::string evidence;
    Remedies remedies;      // the first that is proved becomes the fix, or else the last
    bool harmless = false;  // here, which makes it a note whatever its kind

    Severity severity = Severity::note;
    bool proved = false;

    [[nodiscard]] const Remedy& fix() const { return remedies.back(); }
};

using Findings = std::vector<Finding>;

// Applies every rule. Looks at nothing but the facts. The worst findings come first.
Findings judge(const Facts& facts);

Exit exit_code(const Facts& facts, const Findings& findings);

}  // namespace clkit::doctor

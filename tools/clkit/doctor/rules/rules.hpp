#pragma once

#include <fmt/format.h>

#include <optional>

#include "doctor/drivers.hpp"
#include "doctor/findings.hpp"
#include "doctor/rules/remedies.hpp"

// The rules, one file for each function here. They read facts, and touch nothing else.
namespace clkit::doctor {

using Verdict = std::optional<Finding>;

// About one registration that the loader reads, along the way from its file to its devices.
Verdict judge_file(const Facts& facts, const Registration& driver);
Verdict judge_loading(const Facts& facts, const Registration& driver);
Verdict judge_absent_devices(const Facts& facts, const Registration& driver);

// About the whole installation.
void judge_loader(const Facts& facts, Findings& findings);
void judge_variables(const Facts& facts, Findings& findings);
void judge_unread(const Facts& facts, Findings& findings);
void judge_duplicates(const Facts& facts, Findings& findings);
void judge_kernels(const Facts& facts, Findings& findings);
void judge_interference(const Facts& facts, Findings& findings);
void judge_devices(const Facts& facts, Findings& findings);

// The verdict of the first rule that has one: lists of rules go from the particular to the general.
Verdict first_verdict(const auto& rules, const auto&... arguments) {
    for (const auto& rule : rules) {
        if (Verdict verdict = rule(arguments...)) return verdict;
    }
    return std::nullopt;
}

// Which of two registrations of one driver should go. Null if they are of different drivers.
const Registration* extra_of(const Registration& one, const Registration& other);

// Causes that show at more than one stage.
Verdict nvidia_in_wsl(const Facts& facts, const Registration& driver);
Verdict pocl_cache_unusable(const Facts& facts, const Registration& driver);

}  // namespace clkit::doctor

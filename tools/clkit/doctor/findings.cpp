#include "doctor/findings.hpp"

#include <clkit/text.hpp>

#include <algorithm>

#include "doctor/rules/rules.hpp"

namespace clkit::doctor {
namespace {

Severity severity_of(const Finding& finding, bool works) {
    const Level level = finding.harmless ? Level::note : finding.id.kind->level;
    if (level == Level::note) return Severity::note;
    return level == Level::warning || (level == Level::fault && works) ? Severity::warning : Severity::error;
}

bool has_any(const Findings& findings, Severity severity) {
    return std::ranges::find(findings, severity, &Finding::severity) != findings.end();
}

// Several devices or drivers may run into the same thing.
Findings merged(const Findings& findings) {
    Findings result;
    for (const auto& finding : findings) {
        const auto same = std::ranges::find_if(result, [&](const Finding& other) {
            return other.id.kind == finding.id.kind && other.subject == finding.subject;
        });
        if (same == result.end()) {
            result.push_back(finding);
        } else if (!same->evidence.contains(finding.evidence)) {
            same->evidence += "\n" + finding.evidence;
        }
    }
    return result;
}

// For a failure that no rule foresaw.
Finding unexplained(const Facts& facts) {
    const Outcome* fault = facts.together.fault();
    const std::string what = fault != nullptr ? fault->describe() : "The loader lists no device.";
    return {"no-device",
            facts.loader.file.path,
            what,
            {install(facts, Package::pocl, "Install a driver for your hardware. PoCL runs on any CPU:")},
            /*harmless=*/false,
            Severity::error};
}

}  // namespace

Findings judge(const Facts& facts) {
    Findings findings;
    judge_loader(facts, findings);
    judge_variables(facts, findings);
    for (const auto& driver : facts.registrations) {
        if (!driver.is_read()) continue;
        for (const auto rules : {judge_file, judge_loading, judge_absent_devices}) {
            const Verdict verdict = rules(facts, driver);
            if (verdict) findings.push_back(*verdict);
            if (verdict && verdict->id.kind != Id("icd-fragile").kind) break;
        }
    }
    for (const auto rules : {judge_unread, judge_duplicates, judge_kernels, judge_interference, judge_devices}) {
        rules(facts, findings);
    }

    findings = merged(findings);
    for (auto& finding : findings) finding.severity = severity_of(finding, facts.works());
    const bool is_amiss = !facts.works() || facts.together.fault() != nullptr;
    if (is_amiss && !has_any(findings, Severity::error) && !(facts.works() && has_any(findings, Severity::warning))) {
        findings.push_back(unexplained(facts));
    }
    std::ranges::stable_sort(findings, {}, &Finding::severity);
    return findings;
}

Exit exit_code(const Facts& facts, const Findings& findings) {
    if (facts.together.devices().empty() || !facts.choice_error.empty()) return Exit::no_device;
    if (facts.together.fault() != nullptr) return Exit::failed;
    // Someone who names a device asks about that one, which no warning has kept from working.
    const bool minds_warnings = facts.chosen.empty() || lower(facts.chosen) == "all";
    const bool fails = has_any(findings, Severity::error) || (minds_warnings && has_any(findings, Severity::warning));
    return fails ? Exit::failed : Exit::passed;
}

}  // namespace clkit::doctor

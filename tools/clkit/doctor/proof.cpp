#include "doctor/proof.hpp"

#include <algorithm>
#include <deque>

#include "doctor/gather/survey.hpp"

namespace clkit::doctor {
namespace {

Trial carry_out(const Facts& facts, const Experiment& experiment, Lab& lab) {
    Setup setup{
        .library = facts.loader.name, .kernels = "all", .changes = experiment.changes, .drivers = experiment.drivers};
    if (experiment.changes_loader) setup.library = survey_loader(facts.machine, "", experiment.changes).name;
    if (!setup.drivers || (facts.together.loaded() && facts.loader.reads("OCL_ICD_VENDORS"))) return lab.run(setup);

    // This loader cannot be given other drivers, but one driver can do without it.
    if (setup.drivers->size() != 1) return {};
    return lab.run({.role = "driver", .library = setup.drivers->front(), .kernels = "all", .changes = setup.changes});
}

bool succeeded(const Trial& trial, const Experiment& experiment) {
    return trial.fault() == nullptr && std::ranges::any_of(trial.devices(), &Outcome::passed, &Device::kernel) &&
           trial.covers(experiment.wanted) && trial.api >= experiment.wanted.api;
}

// Many findings come down to one experiment: the drivers that work, without the rest.
struct Run {
    const Experiment* experiment = nullptr;
    Trial trial;

    [[nodiscard]] bool serves(const Experiment& other) const {
        return experiment->changes == other.changes && experiment->drivers == other.drivers &&
               experiment->changes_loader == other.changes_loader;
    }
};

}  // namespace

void prove(const Facts& facts, Findings& findings, Lab& lab) {
    std::deque<Run> runs;
    const auto run_of = [&](const Experiment& experiment) {
        return std::ranges::find_if(runs, [&](const Run& run) { return run.serves(experiment); });
    };
    const Findings proposed = findings;
    Tasks tasks;
    for (const auto& finding : proposed) {
        for (const auto& remedy : finding.remedies) {
            const Experiment* experiment = remedy.experiment ? &*remedy.experiment : nullptr;
            if (finding.severity == Severity::note || experiment == nullptr || run_of(*experiment) != runs.end())
                continue;
            Run* run = &runs.emplace_back(experiment);
            tasks.emplace_back([&, run] { run->trial = carry_out(facts, *run->experiment, lab); });
        }
    }
    run_all(tasks);

    for (auto& finding : findings) {
        if (finding.severity == Severity::note) continue;
        const auto cure = std::ranges::find_if(finding.remedies, [&](const Remedy& remedy) {
            return remedy.experiment && succeeded(run_of(*remedy.experiment)->trial, *remedy.experiment);
        });
        finding.proved = cure != finding.remedies.end();
        if (finding.proved) finding.remedies.erase(cure + 1, finding.remedies.end());
    }
}

}  // namespace clkit::doctor

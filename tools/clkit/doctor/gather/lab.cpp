#include "doctor/gather/lab.hpp"

#include <clkit/errors.hpp>
#include <clkit/files.hpp>

#include <uv.h>

#include <algorithm>
#include <filesystem>
#include <future>

#include "doctor/gather/files.hpp"
#include "doctor/gather/survey.hpp"
#include "doctor/record.hpp"
#include "support/driver_caches.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"

namespace clkit::doctor {
namespace {

using State = Outcome::State;

std::vector<Outcome*> outcomes_of(Trial& trial) {
    std::vector<Outcome*> outcomes{&trial.listing, &trial.exit};
    for (auto& platform : trial.platforms) {
        outcomes.push_back(&platform.listing);
        for (auto& device : platform.devices) outcomes.push_back(&device.kernel);
    }
    return outcomes;
}

// The innermost step that has begun and not ended.
std::string current_step(Trial& trial) {
    std::string step;
    for (const Outcome* outcome : outcomes_of(trial)) {
        if (outcome->state == State::running) step = outcome->step;
    }
    return step;
}

// Whatever was still running ended with the process. Only the probe's own exit with code 0 is a good end.
void conclude(Trial& trial, const Ending& ending) {
    const std::string step = current_step(trial);
    if (step == Outcome::exiting && ending.kind == Ending::Kind::exited && ending.code == 0) {
        trial.exit = {.state = State::passed};
    }
    for (Outcome* outcome : outcomes_of(trial)) {
        if (outcome->state == State::running) {
            *outcome = {.state = ending.kind == Ending::Kind::timed_out ? State::hung : State::died,
                        .step = step,
                        .text = ending.describe()};
        }
        if (outcome->is_bad()) outcome->output = ending.last_words();
    }
    if (trial.devices().empty()) trial.listing.output = ending.last_words();
}

}  // namespace

Lab::Lab(const Machine& machine, double patience) : variables_(machine.variables), patience_(patience) {
    if (machine.temporary_folder.empty()) return;
    uv_fs_t request{};
    const std::string pattern = machine.temporary_folder + "/clkit-doctor-XXXXXX";
    if (uv_fs_mkdtemp(nullptr, &request, pattern.c_str(), nullptr) == 0) folder_ = request.path;
    uv_fs_req_cleanup(&request);
}

Lab::~Lab() {
    std::error_code ignored;
    if (!folder_.empty()) std::filesystem::remove_all(folder_, ignored);
}

std::string Lab::new_folder() {
    const std::string path = fmt::format("{}/{}/", folder_, ++folders_made_);
    std::error_code ignored;
    return !folder_.empty() && std::filesystem::create_directory(path, ignored) ? path : "";
}

Changes Lab::environment_for(const Setup& setup) {
    Changes changes = setup.changes;
    Variables variables = variables_;
    for (const auto& [name, value] : changes) {
        variables.erase(name);
        if (value) variables[name] = *value;
    }
    Changes caches_off = driver_caches_off();
    caches_off.erase("POCL_KERNEL_CACHE");
    changes.merge(caches_off);
    // PoCL cannot do without a cache, so it gets an empty one. If the user's looks unusable, PoCL must meet that one.
    const std::string folder = new_folder();
    if (!folder.empty() && cache_problem(pocl_cache_folder(variables)).empty()) changes["POCL_CACHE_DIR"] = folder;
    if (setup.drivers) {
        changes["OCL_ICD_VENDORS"] = folder;
        changes["OCL_ICD_FILENAMES"] = std::nullopt;
        for (std::size_t i = 0; i < setup.drivers->size(); ++i) {
            write_file(fmt::format("{}{}.icd", folder, i), (*setup.drivers)[i] + "\n");
        }
    }
    return changes;
}

// The doctor waits out a hang once. The trials that then look for its cause and its cure must not add as much again.
double Lab::deadline_for(const std::string& step) {
    const std::scoped_lock lock(mutex_);
    if (has(hung_steps_, step)) return patience_ / 5;
    return step == Outcome::exiting ? patience_ / 2 : patience_;
}

Trial Lab::run(const Setup& setup) {
    Trial trial;
    if (setup.drivers && folder_.empty()) return trial;
    const std::string probe = program_path("clkit-doctor-worker").string();
    const Ending ending = run_process({.command = {probe, setup.role, setup.library, setup.kernels},
                                       .environment = environment_for(setup),
                                       .deadline = patience_,
                                       .on_line = [&](std::string_view line, double& deadline) {
                                           trial = trial_in(line).value_or(trial);
                                           deadline = deadline_for(current_step(trial));
                                       }});
    if (!trial.was_tried() && setup.changes.empty()) {
        throw Failure("{} {} before it reached any driver. {}", probe, ending.describe(), ending.last_words());
    }
    if (ending.kind == Ending::Kind::timed_out) {
        const std::scoped_lock lock(mutex_);
        hung_steps_.push_back(current_step(trial));
    }
    conclude(trial, ending);
    return trial;
}

void run_all(const Tasks& tasks) {
    constexpr std::size_t most_at_once = 32;
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> threads(std::min(tasks.size(), most_at_once));
    for (auto& thread : threads) {
        thread = std::async(std::launch::async, [&] {
            for (std::size_t i = next++; i < tasks.size(); i = next++) tasks[i]();
        });
    }
    for (auto& thread : threads) thread.get();
}

}  // namespace clkit::doctor

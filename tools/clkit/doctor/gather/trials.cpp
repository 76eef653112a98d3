#include "doctor/gather/trials.hpp"

#include <clkit/errors.hpp>
#include <clkit/selection.hpp>

#include <algorithm>
#include <future>

#include "doctor/drivers.hpp"
#include "doctor/gather/files.hpp"

namespace clkit::doctor {
namespace {

using Standing = Registration::Standing;

Setup alone(const Registration& driver) { return {.role = "driver", .library = driver.library}; }

Setup as_installed(const Facts& facts) { return {.library = facts.loader.name}; }

// Recent Khronos loaders start layers through a new call, and pass over those that lack it, unless told otherwise.
std::string layer_role(const Facts& facts) {
    const std::string name = "OCL_ICD_FORCE_LEGACY_TERMINATION";
    const bool is_told = has({"1", "T", "true", "True"}, facts.machine.variable(name));
    return facts.loader.reads(name) && !is_told ? "new-layer" : "layer";
}

// Each device has a process to itself, so that a crash on one says nothing about the next.
void add_kernel_runs(Lab& lab, const Setup& setup, Trial& trial, std::span<const DeviceInfo> devices, Tasks& tasks) {
    for (const auto& info : devices) {
        tasks.emplace_back([&lab, &trial, own = setup, p = info.platform_index, d = info.index_in_platform]() mutable {
            own.kernels = fmt::format("{}:{}", p, d);
            const Trial run = lab.run(own);
            const bool is_listed =
                run.listing.passed() && p < run.platforms.size() && d < run.platforms[p].devices.size();
            Outcome& kernel = trial.platforms[p].devices[d].kernel;
            if (is_listed) {
                kernel = run.platforms[p].devices[d].kernel;
            } else if (run.listing.is_bad()) {
                kernel = run.listing;
            } else {
                kernel = {.state = Outcome::State::failed, .text = "The device was gone when it was listed again."};
            }
            // Some drivers fall over at exit only once they have had work to do.
            if (kernel.passed() && run.exit.is_bad() && !trial.exit.is_bad()) kernel = run.exit;
        });
    }
}

void run_kernels(Lab& lab, const Setup& setup, Trial& trial, std::span<const DeviceInfo> devices) {
    Tasks tasks;
    add_kernel_runs(lab, setup, trial, devices, tasks);
    run_all(tasks);
}

void list_alone(Lab& lab, Registration& driver) {
    driver.alone = lab.run(alone(driver));
    if (!driver.alone.library.empty()) driver.library_file = inspect(driver.alone.library);
}

// A driver is asked directly for its kernels only if the loader cannot reach it. That begins while the loader may still
// be hanging, so that a driver that hangs in a kernel adds nothing to the wait.
void list_everything(Facts& facts, Lab& lab) {
    const auto together = std::async(std::launch::async, [&] { return lab.run(as_installed(facts)); }).share();
    Tasks tasks;
    for (auto& driver : facts.registrations) {
        if (!driver.is_read() || driver.library.empty()) continue;
        tasks.emplace_back([&lab, &driver, together] {
            list_alone(lab, driver);
            const bool has_ended = together.wait_for(std::chrono::seconds(2)) == std::future_status::ready;
            if (has_ended && together.get().covers(driver.alone)) return;
            run_kernels(lab, alone(driver), driver.alone, driver.alone.device_infos());
        });
    }
    for (auto& layer : facts.layers) {
        tasks.emplace_back([&] { layer.alone = lab.run({.role = layer_role(facts), .library = layer.library}); });
    }
    run_all(tasks);
    facts.together = together.get();
}

// A driver may count on the loader's being there. Dying without one is then no fault.
void excuse_dependants(Facts& facts, Lab& lab) {
    if (!facts.together.listing.passed()) return;
    for (auto& driver : facts.registrations) {
        if (!facts.is_active(driver) || !driver.alone.listing.is_fatal() || !facts.loader.reads("OCL_ICD_VENDORS"))
            continue;
        const Trial trial = lab.run({.library = facts.loader.name, .drivers = Strings{driver.library}});
        if (!trial.devices().empty()) driver.alone = trial;
    }
}

void run_chosen_kernels(Facts& facts, Lab& lab) {
    auto devices = facts.together.device_infos();
    try {
        if (!devices.empty()) devices = matching_devices(devices, facts.chosen);
    } catch (const NoDevice&) {
        facts.choice_error = device_listing(devices);
    }
    run_kernels(lab, as_installed(facts), facts.together, devices);

    // Whether a failure is the driver's own shows when the loader, the layers and the other drivers are away.
    Tasks retries;
    for (auto& driver : facts.registrations) {
        if (!facts.is_active(driver) || facts.together.covers(driver.alone)) continue;
        auto untried = driver.alone.device_infos();
        std::erase_if(untried, [&](const DeviceInfo& info) {
            return driver.alone.devices()[info.index]->kernel.state != Outcome::State::untried;
        });
        add_kernel_runs(lab, alone(driver), driver.alone, untried, retries);
    }
    run_all(retries);
}

// A driver that the loader does not read is tried only if it looks meant to be read, or if a device is lacking.
void add_unread_trials(Facts& facts, Lab& lab, Tasks& tasks) {
    const bool is_lacking = !facts.works() || !facts.gpus_without_device().empty() || !facts.choice_error.empty();
    for (auto& driver : facts.registrations) {
        if (driver.is_read() || driver.library.empty() || driver.standing == Standing::other_bits) continue;
        const bool looks_meant = driver.standing == Standing::misnamed ||
                                 driver.standing == Standing::ignored_variable ||
                                 (driver.standing == Standing::unregistered && family_of(driver) == Family::nvidia_gpu);
        if (is_lacking || looks_meant) tasks.emplace_back([&] { list_alone(lab, driver); });
    }
}

void add_searches(Facts& facts, Tasks& tasks) {
    for (auto& driver : facts.registrations) {
        if (!driver.is_read() || driver.alone.loaded() || driver.alone.listing.state != Outcome::State::failed)
            continue;
        tasks.emplace_back([&] {
            Strings nearby;
            if (driver.library_file.path != file_name(driver.library_file.path))
                nearby.push_back(driver.library_file.path);
            if (!driver.file.path.empty()) nearby.push_back(driver.file.path);
            const std::string dependency = driver.failed_dependency();
            const std::string wanted = dependency.empty() ? driver.library : dependency;
            driver.copies = search_for_library(file_name(wanted), nearby, facts.machine);
            const std::string failed =
                dependency.empty() ? driver.library_file.real_path : inspect(dependency).real_path;
            std::erase_if(driver.copies, [&](const auto& copy) { return inspect(copy).real_path == failed; });
        });
    }
}

// Takes the parts of the installation away in turn.
void add_eliminations(Facts& facts, Lab& lab, Tasks& tasks) {
    constexpr std::size_t most_paired = 8;
    const auto add = [&](Trial& trial, Setup setup) {
        const bool is_about_kernels = facts.together.listing.passed() && facts.together.fault() != nullptr;
        if (is_about_kernels && setup.role == "loader") setup.kernels = "all";
        tasks.emplace_back([&lab, &trial, setup] { trial = lab.run(setup); });
    };
    const std::string& loader = facts.loader.name;
    if (!facts.layers.empty()) {
        add(facts.without_layers,
            {.library = loader, .changes = {{"OPENCL_LAYERS", std::nullopt}, {"OPENCL_LAYER_PATH", lab.new_folder()}}});
    }
    if (facts.loader.reads("OCL_ICD_PLATFORM_SORT")) {
        add(facts.unsorted, {.library = loader, .changes = {{"OCL_ICD_PLATFORM_SORT", "none"}}});
    }
    if (!facts.loader.reads("OCL_ICD_VENDORS")) return;
    add(facts.without_drivers, {.library = loader, .drivers = Strings{}});

    std::vector<std::size_t> loaded;
    for (std::size_t i = 0; i < facts.registrations.size(); ++i) {
        Registration& driver = facts.registrations[i];
        if (!facts.is_active(driver) || !driver.alone.loaded()) continue;
        add(driver.with_loader, {.library = loader, .drivers = Strings{driver.library}});
        add(driver.bound_now, {.role = "driver", .library = driver.library, .changes = {{"LD_BIND_NOW", "1"}}});
        if (loaded.size() == most_paired) continue;
        for (const std::size_t earlier : loaded) facts.pairs.push_back({.first = earlier, .second = i});
        loaded.push_back(i);
    }
    for (auto& pair : facts.pairs) {
        add(pair.trial,
            {.library = loader,
             .drivers = Strings{facts.registrations[pair.first].library, facts.registrations[pair.second].library}});
    }
}

}  // namespace

void run_trials(Facts& facts, Lab& lab) {
    list_everything(facts, lab);
    excuse_dependants(facts, lab);
    run_chosen_kernels(facts, lab);

    Tasks tasks;
    add_unread_trials(facts, lab, tasks);
    add_searches(facts, tasks);
    if (facts.has_interference()) add_eliminations(facts, lab, tasks);
    run_all(tasks);
}

}  // namespace clkit::doctor

#include "check/plan.hpp"

#include <clkit/slow_compiler.hpp>

#include <uv.h>

#include <algorithm>

namespace clkit {
namespace {

constexpr double simulator_slowdown = 5;
constexpr std::size_t small_batch = 6, hands = 32;

// One for each core. But each holds a context, which on a GPU takes hundreds of megabytes and is slow to make.
unsigned default_jobs(const DeviceInfo& device, std::size_t groups) {
    std::uint64_t most = std::clamp<std::uint64_t>(device.global_memory >> 30, 2, 16);
    if (device.is_gpu()) most = std::min<std::uint64_t>(most, groups / 6 + 1);
    return std::min<unsigned>(uv_available_parallelism(), most);
}

// NVIDIA's compiler takes half a second for each maths function, and next to nothing for each program.
bool gains_from_small_batches(const DeviceInfo& device) {
    return compiles_slowly(device) || device.platform == "NVIDIA CUDA";
}

std::string group_name(const CheckEntry& check) {
    if (!check.batch.empty()) return check.batch;
    // No cache serves these, and the first such build in a process costs PoCL half a second.
    if (check.needs.contains("linker") || check.id == "programs/options/include") return "uncached";
    return check.id.substr(0, check.id.rfind('/') + 1);
}

std::vector<Group> form_groups(const DeviceInfo& device, std::size_t position, std::span<const CheckEntry> checks,
                               bool alone) {
    std::vector<Group> groups;
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < checks.size(); ++i) {
        const CheckEntry& check = checks[i];
        if (!check.lacks.at(position).empty()) continue;
        const auto [place, is_new] = places.try_emplace(alone ? check.id : group_name(check), groups.size());
        if (is_new) groups.push_back({.is_batch = !check.batch.empty(), .runs_alone = alone});
        auto& members = groups[place->second].members;
        members.push_back(i);
        if (members.size() == small_batch && gains_from_small_batches(device)) places.erase(place);
    }
    return groups;
}

}  // namespace

Plan make_plan(const DeviceInfo& device, std::size_t position, std::span<const CheckEntry> checks,
               const Schedule& schedule) {
    const auto groups = form_groups(device, position, checks, schedule.on_code != nullptr);
    const bool is_slow = device.is_simulator() || compiles_slowly(device);
    Plan plan{.least_share = groups.size() / hands,
              .jobs = schedule.jobs > 0 ? schedule.jobs : default_jobs(device, groups.size()),
              .seconds_per_check = schedule.seconds_per_check * (is_slow ? simulator_slowdown : 1)};
    // Neighbours cost alike, so they are dealt out, lest one worker get all that are slow.
    for (std::size_t hand = 0; hand < hands; ++hand) {
        for (std::size_t i = hand; i < groups.size(); i += hands) plan.groups.push_back(groups[i]);
    }
    return plan;
}

}  // namespace clkit

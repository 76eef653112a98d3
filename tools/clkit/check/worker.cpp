#include <clkit/worker.hpp>

#include <algorithm>

#include "check/protocol.hpp"
#include "check/transcript.hpp"
#include "checks/runner.hpp"
#include "checks/steps.hpp"

#ifndef _WIN32
#include <sys/resource.h>
#endif

namespace clkit::checks {
namespace {

// Calls no driver.
void list_checks(const std::vector<DeviceInfo>& devices) {
    Json list = Json::array(), gaps = Json::array();
    for (const Check& check : all_checks()) {
        std::vector<std::string> lacks(devices.size());
        std::ranges::transform(devices, lacks.begin(), [&](auto& device) { return missing(check.needs, device); });
        list.push_back(
            {check.id, check.summary, describe(check.needs), check.batch != nullptr ? check.batch->name : "", lacks});
    }
    for (const auto& device : devices) gaps.push_back(untested(device));
    report({{"checks", list}, {"untested", gaps}});
}

std::vector<const Check*> find_checks(const Json& ids) {
    std::vector<const Check*> found;
    for (const auto& id : ids.get<std::vector<std::string>>()) {
        const auto check = std::ranges::lower_bound(all_checks(), id, {}, &Check::id);
        if (check == all_checks().end() || check->id != id) throw Failure("there is no check {}", id);
        found.push_back(&*check);
    }
    return found;
}

enum class After { go_on, did_not_build, stop };

After run_check(Runner& runner, const Check& check, const Json& request) {
    std::fflush(stdout);
    channel::write_all(2, protocol::output_mark);
    report({{"begin", check.id}});
    std::optional<std::string> handed_over;
    if (request.contains("handed_over")) {
        const auto bytes = request["handed_over"].get<std::vector<char>>();
        handed_over.emplace(bytes.begin(), bytes.end());
    }
    try {
        const Outcome outcome = runner.execute(check, handed_over);
        transcript::conclude(outcome);
        constexpr const char* names[] = {"pass", "fail", "warn", "unsupported"};
        report({{"status", names[static_cast<int>(outcome.verdict)]},
                {"ran", outcome.ran},
                {"expected", outcome.expected},
                {"got", outcome.got},
                {"threw", outcome.threw}});
        if (outcome.threw && outcome.ran == building_step) return After::did_not_build;
        // A check that stopped half-way may have left commands in flight.
        const bool is_synchronous =
            check.batch != nullptr && (check.batch->is_synchronous || !check.batch->tail.empty());
        return outcome.verdict != Verdict::fail || (is_synchronous && !outcome.threw) ? After::go_on : After::stop;
    } catch (const HandOver& parcel) {
        report({{"hand_over", std::vector(parcel.bytes.begin(), parcel.bytes.end())}});
        return After::stop;
    }
}

void run_checks(const Json& request) {
#ifndef _WIN32
    // A faulty driver may crash hundreds of times.
    constexpr rlimit no_core_files{};
    setrlimit(RLIMIT_CORE, &no_core_files);
#endif
    const DeviceInfo device = requested_device(request.at("device"));
#ifdef CLKIT_RECORDS_CALLS
    if (request.contains("record")) {
        transcript::start(device, [](const std::string& code, bool tentative) {
            report({{"code", code}, {"tentative", tentative}});
        });
    }
#endif
    // Never destroyed: releasing a context is one more call that may hang.
    static auto* const runner = new Runner(device, [](const std::string& text) { report({{"step", text}}); });
    runner->limit_allocations(request.at("most_allocation"));
    for (const Json& group : request.at("groups")) {
        const auto members = find_checks(group.at("ids"));
        runner->share_program(members);
        for (const Check* check : std::span(members).subspan(group.at("next"))) {
            const After after = run_check(*runner, *check, request);
            if (after == After::stop) return;
            // The scheduler splits such a batch, and hands out its parts anew.
            if (after == After::did_not_build && check == members.front()) break;
        }
    }
}

}  // namespace
}  // namespace clkit::checks

int main() {
    clkit::serve([](const clkit::Json& request) {
        if (request.contains("list")) {
            clkit::checks::list_checks(request["list"]);
        } else {
            clkit::checks::run_checks(request);
        }
    });
}

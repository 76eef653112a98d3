// Every check as a section of one Catch2 test: `-c AREA` or `-c AREA -c ID` selects, and CLKIT_DEVICE names the device.
// Nothing is isolated and nothing is `known`: a driver's crash ends the run, where a debugger can see it.

#include <clkit/selection.hpp>

#include <map>

#include "catch.hpp"
#include "checks/runner.hpp"

using namespace clkit::checks;

namespace {

void expect_no_failure(const Check& check) {
    static auto* const runner =
        new Runner(clkit::chosen_devices(clkit::inventory().devices, clkit::device_spec({})).front());
    Outcome outcome;
    try {
        outcome = runner->execute(check);
    } catch (const HandOver& parcel) {
        outcome = runner->execute(check, parcel.bytes);
    }
    INFO("ran: " << check.summary << "; " << outcome.ran << "\nexpected: " << outcome.expected
                 << "\ncame back: " << outcome.got);
    if (outcome.verdict == Verdict::unsupported) WARN("unsupported: needs " << outcome.got);
    if (outcome.verdict == Verdict::warn) WARN("expected " << outcome.expected << ", got " << outcome.got);
    CHECK_FALSE(outcome.verdict == Verdict::fail);
}

}  // namespace

TEST_CASE("The device does what it advertises") {
    std::map<std::string, std::vector<const Check*>> areas;
    for (const Check& check : all_checks()) areas[check.id.substr(0, check.id.find('/'))].push_back(&check);
    for (const auto& [area, checks] : areas) {
        DYNAMIC_SECTION(area) {
            for (const Check* check : checks) {
                DYNAMIC_SECTION(check->id) { expect_no_failure(*check); }
            }
        }
    }
}

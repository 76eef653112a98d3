#pragma once

#include <clkit/json.hpp>

#include <deque>

#include "check/scheduler.hpp"

namespace clkit {

// Checks that share a program. The members stay the same when a new worker takes over, and so does the program.
struct Group {
    std::vector<std::size_t> members;
    std::size_t next = 0;
    bool is_batch = false;
    bool runs_alone = false;
    Json handed_over;
};

// How the checks that a device supports are divided among workers, and how long each may take.
struct Plan {
    std::deque<Group> groups;
    std::size_t least_share = 0;  // of the groups, for one worker
    unsigned jobs = 1;
    double seconds_per_check = 0;
};

Plan make_plan(const DeviceInfo& device, std::size_t position, std::span<const CheckEntry> checks,
               const Schedule& schedule);

}  // namespace clkit

#pragma once

// Functions that a work-group or a sub-group calls together, as data.

#include "checks/builtins/types.hpp"
#include "checks/check.hpp"

namespace clkit::checks {

// A team of work-items, as one of its lanes sees it.
struct Team {
    const Type& type;
    std::vector<Bits> x, y;  // the arguments of each lane
    std::vector<bool> active;
    unsigned most_lanes;  // get_max_sub_group_size()
    unsigned n;           // an argument that all have in common
    unsigned lane = 0;

    [[nodiscard]] unsigned size() const { return x.size(); }
};

struct Collective {
    std::string id;
    std::string call;  // in terms of x, y and n, and in a sub-group of lane and size
    Needs needs;
    std::function<std::optional<Bits>(const Team&)> reference;  // nothing where the result is undefined
    std::vector<const Type*> types;

    enum class Values { any, factors, truths } values = Values::any;

    // Who makes the call: all, the odd work-groups, or all but every third lane.
    enum class Callers { all, some_groups, some_lanes } callers = Callers::all;
};

std::vector<Collective> collectives();

}  // namespace clkit::checks

#include <algorithm>
#include <bit>

#include "checks/features/collectives.hpp"

namespace clkit::checks {
namespace {

using Values = Collective::Values;
using Callers = Collective::Callers;
using Result = std::optional<Bits>;
using Types = std::vector<const Type*>;

const Types usual{&int_type, &uint_type, &long_type, &ulong_type, &float_type, &double_type, &half_type};
const Types narrow{&char_type, &uchar_type, &short_type, &ushort_type};
const Types every(std::begin(all_types), std::end(all_types));
const Types integers(std::begin(integer_types), std::end(integer_types));
const Types just_int{&int_type}, just_uint{&uint_type};

struct Combination {
    std::string_view name;
    Bits (*identity)(const Type& type);
    Bits (*combine)(const Type& type, Bits a, Bits b);
    Values values = Values::any;
};

Bits zero(const Type& /*type*/) { return 0; }
Bits one(const Type& type) { return type.encode(1); }

#define OF(expression) []([[maybe_unused]] const Type& type, Bits a, Bits b) -> Bits { return expression; }

const Combination arithmetic[] = {
    {"add", zero, OF(type.is_real() ? type.encode(type.value(a) + type.value(b)) : a + b)},
    {"min", [](const Type& type) { return type.is_real() ? type.encode(infinity) : type.highest(); },
     OF(type.less(b, a) ? b : a)},
    {"max", [](const Type& type) { return type.is_real() ? type.encode(-infinity) : type.lowest(); },
     OF(type.less(a, b) ? b : a)}};
const Combination product{"mul", one, OF(type.is_real() ? type.encode(type.value(a) * type.value(b)) : a * b),
                          Values::factors};
const Combination bitwise[] = {
    {"and", [](const Type&) { return ~Bits{0}; }, OF(a & b)}, {"or", zero, OF(a | b)}, {"xor", zero, OF(a ^ b)}};
const Combination logical[] = {{"logical_and", one, OF(a != 0 && b != 0), Values::truths},
                               {"logical_or", zero, OF(a != 0 || b != 0), Values::truths},
                               {"logical_xor", zero, OF((a != 0) != (b != 0)), Values::truths}};

#undef OF

Bits fold(const Team& team, const Combination& how, unsigned first, unsigned end) {
    Bits result = how.identity(team.type);
    for (unsigned lane = first; lane < std::min(end, team.size()); ++lane) {
        if (team.active[lane]) result = team.type.wrap(how.combine(team.type, result, team.x[lane]));
    }
    return result;
}

Result from_lane(const Team& team, unsigned lane) {
    return lane < team.size() && team.active[lane] ? Result(team.x[lane]) : std::nullopt;
}

unsigned first_active(const Team& team) { return std::ranges::find(team.active, true) - team.active.begin(); }

class Table {
public:
    std::vector<Collective> all;

    // What follows belongs to `area`, has `prefix` before its names, and needs `needs`.
    void start(std::string area, std::string prefix, Needs needs, Callers callers = Callers::all) {
        area_ = std::move(area);
        prefix_ = std::move(prefix);
        needs_ = std::move(needs);
        callers_ = callers;
    }
    void start_extension(const std::string& area, const std::string& prefix, const std::string& extension,
                         Callers callers = Callers::all) {
        start("subgroups/" + area, prefix, {{Feature::subgroups}, {extension}}, callers);
    }

    void add(const std::string& name, const std::string& arguments, const Types& types,
             std::function<Result(const Team&)> reference, Values values = Values::any) {
        // Truth is any value but zero.
        add_call(name, prefix_ + name + "(" + arguments + (values == Values::truths ? ") != 0" : ")"), types,
                 std::move(reference), values);
    }
    void add_call(const std::string& name, const std::string& call, const Types& types,
                  std::function<Result(const Team&)> reference, Values values = Values::any) {
        all.push_back({area_ + name, call, needs_, std::move(reference), types, values, callers_});
    }

    void add_scans(const Combination& how, const Types& types) {
        const std::string name(how.name);
        add("reduce_" + name, "x", types, [&how](const Team& t) { return fold(t, how, 0, t.size()); }, how.values);
        add(
            "scan_inclusive_" + name, "x", types, [&how](const Team& t) { return fold(t, how, 0, t.lane + 1); },
            how.values);
        add(
            "scan_exclusive_" + name, "x", types, [&how](const Team& t) { return fold(t, how, 0, t.lane); },
            how.values);
    }
    void add_votes() {
        add("all", "x", just_int, [](const Team& t) { return fold(t, logical[0], 0, t.size()); }, Values::truths);
        add("any", "x", just_int, [](const Team& t) { return fold(t, logical[1], 0, t.size()); }, Values::truths);
    }
    void add_core(const Types& types, const std::string& size) {
        for (const Combination& how : arithmetic) add_scans(how, types);
        add("broadcast", "x, n % " + size, types, [](const Team& t) { return from_lane(t, t.n % t.size()); });
    }

private:
    std::string area_, prefix_;
    Needs needs_;
    Callers callers_ = Callers::all;
};

void add_shuffles(Table& table) {
    const auto shuffle = [](const Team& t) { return from_lane(t, (t.lane * 3 + t.n) % t.size()); };
    const auto shuffle_xor = [](const Team& t) { return from_lane(t, t.lane ^ (t.n % 4)); };
    table.start_extension("", "sub_group_", "cl_khr_subgroup_shuffle");
    table.add("shuffle", "x, (lane * 3 + n) % size", every, shuffle);
    table.add("shuffle_xor", "x, n % 4", every, shuffle_xor);
    table.start_extension("in_some_groups/", "sub_group_", "cl_khr_subgroup_shuffle", Callers::some_groups);
    table.add("shuffle", "x, (lane * 3 + n) % size", usual, shuffle);

    table.start_extension("", "sub_group_", "cl_khr_subgroup_shuffle_relative");
    table.add("shuffle_up", "x, n % 4", every, [](const Team& t) { return from_lane(t, t.lane - t.n % 4); });
    table.add("shuffle_down", "x, n % 4", every, [](const Team& t) { return from_lane(t, t.lane + t.n % 4); });

    table.start_extension("", "sub_group_", "cl_khr_subgroup_rotate");
    table.add("rotate", "x, n % 4", every,
              [](const Team& t) { return from_lane(t, (t.lane + t.n % 4) % t.most_lanes); });
    table.add("clustered_rotate", "x, 1, 2", every, [](const Team& t) { return from_lane(t, t.lane ^ 1); });

    // Intel's take two values, and carry on into the second where the first runs out.
    const Types of_intel{&int_type, &uint_type, &float_type};
    table.start_extension("intel/", "intel_sub_group_", "cl_intel_subgroups");
    table.add("shuffle", "x, (lane * 3 + n) % size", of_intel, shuffle);
    table.add("shuffle_xor", "x, n % 4", of_intel, shuffle_xor);
    const auto from_y = [](const Team& t, unsigned lane) { return lane < t.size() ? Result(t.y[lane]) : std::nullopt; };
    table.add("shuffle_down", "x, y, n % 4", of_intel, [=](const Team& t) {
        const unsigned lane = t.lane + t.n % 4;
        return lane < t.most_lanes ? from_lane(t, lane) : from_y(t, lane - t.most_lanes);
    });
    table.add("shuffle_up", "y, x, n % 4", of_intel, [=](const Team& t) {
        const unsigned lane = t.lane - t.n % 4;
        return t.lane >= t.n % 4 ? from_lane(t, lane) : from_y(t, lane + t.most_lanes);
    });
}

void add_ballots(Table& table) {
    // Lanes 0 to 31 of a ballot, as a mask.
    const auto lanes_where = [](const Team& team, auto holds) {
        Bits mask = 0;
        for (unsigned lane = 0; lane < std::min(team.size(), 32U); ++lane) mask |= Bits{holds(lane) ? 1U : 0U} << lane;
        return mask;
    };
    const auto votes = [](const Team& team, unsigned end) -> Bits {
        return std::ranges::count_if(team.x.begin(), team.x.begin() + end, [](Bits x) { return x % 2 != 0; });
    };
    table.start_extension("ballot/", "sub_group_", "cl_khr_subgroup_ballot");
    const std::string ballot = "sub_group_ballot(x & 1)", in_use = " & (size < 32 ? (1U << size) - 1 : ~0U)";
    table.add_call("vote", ballot + ".x" + in_use, just_uint,
                   [=](const Team& t) { return lanes_where(t, [&](unsigned lane) { return t.x[lane] % 2 != 0; }); });
    table.add_call("inverse", "sub_group_inverse_ballot(" + ballot + ") != 0", just_uint,
                   [](const Team& t) { return t.x[t.lane] % 2; });
    table.add_call("bit_extract", "sub_group_ballot_bit_extract(" + ballot + ", n % size) != 0", just_uint,
                   [](const Team& t) { return t.x[t.n % t.size()] % 2; });
    table.add("ballot_bit_count", ballot, just_uint, [=](const Team& t) { return votes(t, t.size()); });
    table.add("ballot_inclusive_scan", ballot, just_uint, [=](const Team& t) { return votes(t, t.lane + 1); });
    table.add("ballot_exclusive_scan", ballot, just_uint, [=](const Team& t) { return votes(t, t.lane); });
    for (const bool lowest : {true, false}) {
        table.add(lowest ? "ballot_find_lsb" : "ballot_find_msb", ballot, just_uint, [lowest](const Team& t) {
            Result found;
            for (unsigned lane = 0; lane < t.size(); ++lane) {
                if (t.x[lane] % 2 != 0 && !(lowest && found)) found = lane;
            }
            return found;
        });
    }
    for (const std::string relation : {"eq", "ge", "gt", "le", "lt"}) {
        table.add_call(relation + "_mask", fmt::format("get_sub_group_{}_mask().x{}", relation, in_use), just_uint,
                       [=](const Team& t) {
                           return lanes_where(t, [&](unsigned lane) {
                               return relation.contains(lane == t.lane ? 'e' : lane > t.lane ? 'g' : 'l');
                           });
                       });
    }
    table.start_extension("ballot/", "sub_group_", "cl_khr_subgroup_ballot", Callers::some_lanes);
    table.add("broadcast_first", "x", every, [](const Team& t) { return from_lane(t, first_active(t)); });
    table.add("non_uniform_broadcast", "x, n % size", every,
              [](const Team& t) { return from_lane(t, t.n % t.size()); });
}

void add_non_uniform(Table& table) {
    table.start_extension("non_uniform/", "sub_group_non_uniform_", "cl_khr_subgroup_non_uniform_vote",
                          Callers::some_lanes);
    table.add_votes();
    table.add_call("elect", "sub_group_elect() != 0", just_int,
                   [](const Team& t) { return t.lane == first_active(t); });
    table.add(
        "all_equal", "x != 0", just_int,
        [](const Team& t) { return fold(t, logical[0], 0, t.size()) == fold(t, logical[1], 0, t.size()); },
        Values::truths);

    const auto for_each_combination = [](const auto& add) {
        for (const Combination& how : arithmetic) add(how, every);
        add(product, every);
        for (const Combination& how : bitwise) add(how, integers);
        for (const Combination& how : logical) add(how, just_int);
    };
    table.start_extension("non_uniform/", "sub_group_non_uniform_", "cl_khr_subgroup_non_uniform_arithmetic",
                          Callers::some_lanes);
    for_each_combination([&](const Combination& how, const Types& types) { table.add_scans(how, types); });

    table.start_extension("clustered/", "sub_group_clustered_", "cl_khr_subgroup_clustered_reduce");
    for_each_combination([&](const Combination& how, const Types& types) {
        const auto in_pairs = [&how](const Team& t) {
            return t.most_lanes < 2 ? std::nullopt : Result(fold(t, how, t.lane / 2 * 2, t.lane / 2 * 2 + 2));
        };
        table.add("reduce_" + std::string(how.name), "x, 2", types, in_pairs, how.values);
    });
}

}  // namespace

std::vector<Collective> collectives() {
    Table table;
    table.start("collectives/", "work_group_", {{Feature::work_group_collectives}});
    table.add_core(usual, "get_local_size(0)");
    table.add_votes();

    table.start("subgroups/", "sub_group_", {{Feature::subgroups}});
    table.add_core(usual, "size");
    table.add_votes();
    table.start_extension("narrow_types/", "sub_group_", "cl_khr_subgroup_extended_types");
    table.add_core(narrow, "size");

    add_shuffles(table);
    add_ballots(table);
    add_non_uniform(table);
    return std::move(table.all);
}

}  // namespace clkit::checks

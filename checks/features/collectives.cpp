// Runs the functions of work-groups and sub-groups. The teams are those that the kernel itself reports.

#include "checks/features/collectives.hpp"

#include <algorithm>
#include <map>
#include <memory>

namespace clkit::checks {
namespace {

using Values = Collective::Values;
using Callers = Collective::Callers;
using Cell = std::uint64_t;

constexpr std::size_t group_count = 6;

std::string kernel_of(const Collective& collective) {
    std::string code =
        collective.id.starts_with("subgroups") ? "COLLECTIVE {\nIN_SUB_GROUP\n" : "COLLECTIVE {\nIN_WORK_GROUP\n";
    if (collective.callers == Callers::some_groups) code += "if (get_group_id(0) % 2 == 1)\n";
    if (collective.callers == Callers::some_lanes) code += "if (lane % 3 != 0)\n";
    code += "{\n";
    for (std::size_t row = 0; row < collective.types.size(); ++row) {
        const Type& type = *collective.types[row];
        const std::string_view condition = &type == &half_type     ? "defined(cl_khr_fp16)"
                                           : &type == &double_type ? "defined(cl_khr_fp64) || defined(__opencl_c_fp64)"
                                           : type.size == 8
                                               ? "!defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)"
                                               : "1";
        code += fmt::format(
            "#if {0}\n{{ {1} x = CELL({1}, xs, {2}), y = CELL({1}, ys, {2}); CELL({1}, results, {2}) = {3}; "
            "}}\n#endif\n",
            condition, type.name, row, collective.call);
    }
    return code + "}\n}";
}

// Sums and products stay exact, and signed ones in range, whatever their order.
Bits argument(Run& run, const Collective& collective, const Type& type, std::size_t item, std::size_t group) {
    if (collective.values == Values::truths) {
        // Whole groups of each kind, then groups with one exception, then a mixture.
        const std::size_t kind = item / group, position = item % group;
        const bool holds = kind < 2   ? kind == 1
                           : kind < 4 ? (position == group / 2 + 2) == (kind == 2)
                                      : run.random.bits() % 2 == 0;
        return holds ? run.random.next(1, 9) : 0;
    }
    if (collective.values == Values::factors)
        return type.encode(item % 16 == 1 ? 3 : type.is_signed && item % 5 == 0 ? -1 : 1);
    if (type.is_real()) return type.encode(run.random.next(-120, 120) / 4.0L);
    if (!type.is_signed || !collective.id.ends_with("add")) return type.wrap(run.random.bits());
    const auto most = static_cast<std::int64_t>(type.highest() / 64);
    return run.random.next(-most, most);
}

void check_collective(Run& run, const Collective& collective) {
    const cl::Kernel kernel = run.kernel(fmt::format("collective_{}", run.slot()));
    const std::size_t group = run.group_size(kernel, 64), count = group * group_count;
    const std::size_t rows = collective.types.size();
    std::vector<Cell> xs(rows * count), ys(rows * count);
    for (std::size_t i = 0; i < xs.size(); ++i) {
        const Type& type = *collective.types[i / count];
        for (auto* cells : {&xs, &ys}) type.store(&(*cells)[i], argument(run, collective, type, i % count, group));
    }
    constexpr cl_uint n = 23;
    const cl::Buffer results = run.output<Cell>(xs.size()), places = run.output<cl_uint4>(count);
    run.launch(kernel, count, group, run.upload(xs), run.upload(ys), n, results, places);
    const auto got = run.read<Cell>(results);
    const auto place = run.read<cl_uint4>(places);

    std::map<std::pair<std::size_t, cl_uint>, std::vector<std::size_t>> teams;
    for (std::size_t item = 0; item < count; ++item) teams[{item / group, place[item].s[0]}].push_back(item);
    for (auto& [key, items] : teams) {
        std::ranges::sort(items, {}, [&](std::size_t item) { return place[item].s[1]; });
        for (std::size_t lane = 0; lane < items.size(); ++lane) {
            run.expect_equal("a work-item's lane", place[items[lane]].s[1], lane);
            run.expect_equal("the size of its team", place[items[lane]].s[2], items.size());
        }
        if (collective.callers == Callers::some_groups && key.first % 2 == 0) continue;

        for (std::size_t row = 0; row < rows; ++row) {
            const Type& type = *collective.types[row];
            if (type.feature && !run.offers(*type.feature)) continue;
            Team team{.type = type, .most_lanes = place[items[0]].s[3], .n = n};
            for (const std::size_t item : items) {
                team.active.push_back(collective.callers != Callers::some_lanes || team.size() % 3 != 0);
                team.x.push_back(type.load(&xs[row * count + item]));
                team.y.push_back(type.load(&ys[row * count + item]));
            }
            for (; team.lane < team.size(); ++team.lane) {
                const auto expected = team.active[team.lane] ? collective.reference(team) : std::nullopt;
                const Cell& cell = got[row * count + items[team.lane]];
                const Bits actual = type.load(&cell);
                if (!expected || actual == type.wrap(*expected)) continue;
                if (type.is_real() && type.value(actual) == type.value(*expected)) continue;
                run.step(fmt::format("{} x, n = {}, lane {} of {} in work-group {}", type.name, n, team.lane,
                                     team.size(), key.first));
                run.fail_at(cell, type.text(*expected), type.text(actual));
            }
        }
    }
}

void add_checks(Registry& registry) {
    constexpr std::size_t kernels_in_a_program = 16;
    const std::string head = kernel_text("collectives.cl");
    const Batch* batch = nullptr;
    std::size_t added = 0;
    for (Collective& listed : collectives()) {
        const auto collective = std::make_shared<const Collective>(std::move(listed));
        if (added++ % kernels_in_a_program == 0) batch = registry.batch({"from " + collective->id, head});
        registry.add({collective->id, collective->call + " on every type that it takes", collective->needs, batch,
                      kernel_of(*collective), [collective](Run& run) { check_collective(run, *collective); }});
    }
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks

#include "compact.hpp"

#include <clkit/passes.hpp>

#include "kernels.hpp"
#include "look_back.hpp"
#include "scan.hpp"

namespace clkit::ladders {
namespace {

using cl::Buffer;

// Counts what is kept of every `values_per_count` values, scans the counts into places, and moves the values there.
auto three_steps(Target& target, const cl::Program& program, std::size_t group, std::size_t values_per_group,
                 std::size_t values_per_count) {
    cl::Kernel flag(program, "flag");
    cl::Kernel scatter(program, "scatter");
    Scan scan(target);
    Scratch counts_scratch, places_scratch;

    return [=, &target](cl::CommandQueue& queue, const Buffer& in, const Buffer& out, const Buffer& count, cl_uint n,
                        cl_uint limit) mutable {
        const Groups groups{divide_up(n, values_per_group), group};
        const std::size_t length = divide_up(n, values_per_count);
        const Buffer counts = counts_scratch.hold<cl_uint>(target, length);
        const Buffer places = places_scratch.hold<cl_uint>(target, length);
        launch(queue, flag, groups, in, counts, n, limit);
        scan.enqueue(queue, counts, places, length);
        launch(queue, scatter, groups, in, places, out, count, n, limit);
    };
}

auto single_pass(Target& target) {
    LookBack look_back(target, kernels::single_pass, 8, sizeof(cl_uint));
    cl::Kernel compact(look_back.program(), "compact");

    return [=](cl::CommandQueue& queue, const Buffer& in, const Buffer& out, const Buffer& count, cl_uint n,
               cl_uint limit) mutable {
        launch(queue, compact, look_back.tiles(n), in, out, count, n, limit, look_back.fresh_states(queue, n));
    };
}

}  // namespace

Compact::Compact(Target& target, std::string_view rung) {
    const std::string_view form = tuned_form(rung, target.info, "single_pass", "runs");
    const std::size_t group = fitting_group(target.info);
    constexpr std::size_t run = 1 << 15;

    if (form == "naive") {
        enqueue_ = three_steps(target, target.build(kernels::naive), group, group, 1);
    } else if (form == "blocks") {
        const auto program = target.build({kernels::group_scan, kernels::blocks}, fmt::format("-DGROUP={}", group));
        enqueue_ = three_steps(target, program, group, group, group);
    } else if (form == "single_pass") {
        enqueue_ = single_pass(target);
    } else if (form == "runs") {
        enqueue_ = three_steps(target, target.build(kernels::runs, fmt::format("-DRUN={}", run)), 1, run, run);
    } else {
        refuse_rung(rung);
    }
}

}  // namespace clkit::ladders

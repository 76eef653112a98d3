#include "reduction.hpp"

#include "kernels.hpp"

namespace clkit::ladders {

Reduction::Rung Reduction::build(Target& target, std::string_view rung) {
    const std::string_view form = tuned_form(rung, target.info, "vectors", "runs");
    const std::size_t group = fitting_group(target.info);
    constexpr std::size_t loads = 4, run = 1 << 16;
    const auto with_tree = [&](const Source& file) {
        return target.build({kernels::group_sum, file},
                            fmt::format("-DSUM_TYPE=float -DGROUP={} -DLOADS={}", group, loads));
    };

    if (form == "naive") return {target.build(kernels::naive), group, 2, 1};
    if (form == "tree") {
        require_room_for_group(target.info, 2, 0);
        return {with_tree(kernels::tree), group, group, group};
    }
    // With no more sums than one work-group takes at a time, the second launch is the last.
    if (form == "vectors") return {with_tree(kernels::vectors), group, group * loads * 4, group, group * loads * 4};
    if (form == "runs") return {target.build(kernels::runs, fmt::format("-DRUN={}", run)), 1, run, 1};
    refuse_rung(rung);
}

Reduction::Reduction(Target& target, std::string_view rung)
    : target_(target), rung_(build(target, rung)), reduce_(rung_.program, "reduce") {}

void Reduction::enqueue(cl::CommandQueue& queue, const cl::Buffer& in, const cl::Buffer& sum, cl_uint n) {
    cl::Buffer from = in;
    for (std::size_t level = 0; level == 0 || n > 1; ++level) {
        const std::size_t sums = std::min(divide_up(n, rung_.values_per_sum), rung_.most_sums);
        const cl::Buffer to = sums == 1 ? sum : scratch_[level % 2].hold<float>(target_, sums);
        launch(queue, reduce_, Groups(divide_up(sums * rung_.items_per_sum, rung_.group), rung_.group), from, to, n);
        from = to;
        n = sums;
    }
}

}  // namespace clkit::ladders

#include "scan.hpp"

#include <clkit/passes.hpp>

#include "kernels.hpp"
#include "look_back.hpp"

namespace clkit::ladders {
namespace {

using cl::Buffer;

auto naive(Target& target) {
    const cl::Program program = target.build(kernels::naive);
    cl::Kernel shift_right(program, "shift_right");
    cl::Kernel add_from_left(program, "add_from_left");
    const std::size_t group = fitting_group(target.info);
    Scratch scratch;

    return [=, &target](cl::CommandQueue& queue, const Buffer& in, const Buffer& out, cl_uint n) mutable {
        const Groups groups{divide_up(n, group), group};
        const int steps = std::bit_width(n - 1);
        // The steps go to and fro between two buffers, and the last must end in `out`.
        Buffer from = out, to = scratch.hold<cl_uint>(target, n);
        if (steps % 2 == 1) std::swap(from, to);
        launch(queue, shift_right, groups, in, from, n);
        for (int step = 0; step < steps; ++step) {
            launch(queue, add_from_left, groups, from, to, n, cl_uint{1} << step);
            std::swap(from, to);
        }
    };
}

auto blocks(Target& target) {
    const std::size_t group = fitting_group(target.info);
    require_room_for_group(target.info, 2, 0);
    const cl::Program program = target.build({kernels::group_scan, kernels::blocks}, fmt::format("-DGROUP={}", group));
    cl::Kernel scan_blocks(program, "scan_blocks");
    cl::Kernel fix_up(program, "fix_up");
    std::vector<Scratch> scratch(32);

    return [=, &target](cl::CommandQueue& queue, const Buffer& in, const Buffer& out, cl_uint n) mutable {
        // Each level holds the totals of the blocks of the one below. Totals are scanned in place.
        std::vector<std::pair<Buffer, cl_uint>> levels{{out, n}};
        do {
            const auto [values, length] = levels.back();
            const cl_uint groups = divide_up(length, group);
            const Buffer totals = scratch[levels.size()].hold<cl_uint>(target, groups);
            launch(queue, scan_blocks, Groups(groups, group), levels.size() == 1 ? in : values, values, totals, length);
            levels.emplace_back(totals, groups);
        } while (levels.back().second > 1);

        for (std::size_t level = levels.size() - 2; level > 0; --level) {
            const auto& [totals, groups] = levels[level];
            const auto& [values, length] = levels[level - 1];
            launch(queue, fix_up, Groups(groups, group), values, totals, length);
        }
    };
}

auto single_pass(Target& target) {
    LookBack look_back(target, kernels::single_pass, 8);
    cl::Kernel scan(look_back.program(), "scan");

    return [=](cl::CommandQueue& queue, const Buffer& in, const Buffer& out, cl_uint n) mutable {
        launch(queue, scan, look_back.tiles(n), in, out, n, look_back.fresh_states(queue, n));
    };
}

auto runs(Target& target) {
    constexpr std::size_t run = 1 << 15;
    const cl::Program program = target.build(kernels::runs, fmt::format("-DRUN={}", run));
    cl::Kernel clear(program, "clear"), scan(program, "scan");
    Scratch scratch;

    return [=, &target](cl::CommandQueue& queue, const Buffer& in, const Buffer& out, cl_uint n) mutable {
        const cl_uint count = divide_up(n, run), words = 2 * count;
        const Buffer board = scratch.hold<cl_uint>(target, words);
        // A lone run never looks at the board.
        if (count > 1) launch(queue, clear, Groups(1, 1), board, words);
        launch(queue, scan, Groups(std::min<std::size_t>(count, target.info.compute_units), 1), in, out, n, board);
    };
}

}  // namespace

Scan::Scan(Target& target, std::string_view rung) {
    const std::string_view form = tuned_form(rung, target.info, "single_pass", "runs");
    if (form == "naive") enqueue_ = naive(target);
    if (form == "blocks") enqueue_ = blocks(target);
    if (form == "single_pass") enqueue_ = single_pass(target);
    if (form == "runs") enqueue_ = runs(target);
    if (!enqueue_) refuse_rung(rung);
}

}  // namespace clkit::ladders

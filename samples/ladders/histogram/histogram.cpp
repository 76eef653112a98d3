#include "histogram.hpp"

#include <clkit/passes.hpp>

#include "kernels.hpp"

namespace clkit::ladders {
namespace {

using cl::Buffer;

// A work-group counts a `share` of the pixels.
cl::Program build(Target& target, const Source& file, std::size_t group, std::size_t share,
                  std::string_view options = "") {
    return target.build({kernels::group_sum, kernels::bins, file},
                        fmt::format("-DSUM_TYPE=uint -DGROUP={} -DSHARE={} {}", group, share, options));
}

// The work-groups add to the result with atomics.
auto cleared_first(const cl::Program& program, std::size_t group, std::size_t share, std::size_t most_groups) {
    cl::Kernel clear(program, "clear");
    cl::Kernel count(program, "count");

    return [=](cl::CommandQueue& queue, const Buffer& pixels, const Buffer& bins, cl_uint n) mutable {
        launch(queue, clear, cl::NDRange(Histogram::levels), cl::NullRange, bins);
        launch(queue, count, Groups(std::min(divide_up(n, share), most_groups), group), pixels, bins, n);
    };
}

// Each work-group leaves a histogram, and a second kernel adds them up.
auto merged_after(Target& target, const Source& file, std::size_t group, std::size_t share) {
    const cl::Program program = build(target, file, group, share);
    cl::Kernel count(program, "count"), merge(program, "merge");
    Scratch scratch;

    return [=, &target](cl::CommandQueue& queue, const Buffer& pixels, const Buffer& bins, cl_uint n) mutable {
        const cl_uint groups = divide_up(n, share);
        const Buffer parts = scratch.hold<cl_uint>(target, groups * Histogram::levels);
        launch(queue, count, Groups(groups, group), pixels, parts, n);
        launch(queue, merge, Groups(Histogram::levels, group), parts, bins, groups);
    };
}

auto banks(Target& target) {
    const DeviceInfo& device = target.info;
    const std::size_t group = fitting_group(device, 512), loads = 4, share = group * loads * 16;
    // A kernel may need a little local memory for itself.
    const std::size_t copies = std::min<std::uint64_t>(32, std::bit_floor((device.local_memory - 1) / 1024));
    const auto program =
        build(target, kernels::banks, group, share, fmt::format("-DCOPIES={} -DLOADS={}", copies, loads));
    // Every work-group has its copies to clear and to add up, so there are only enough to fill the device.
    return cleared_first(program, group, share, std::max<std::size_t>(4 * device.compute_units, 64));
}

}  // namespace

Histogram::Histogram(Target& target, std::string_view rung) {
    const std::string_view form = tuned_form(rung, target.info, "banks", "runs");
    const std::size_t group = fitting_group(target.info);
    const std::size_t owners = fitting_group(target.info, std::min<std::uint64_t>(64, target.info.local_memory / 512));

    if (form == "naive") enqueue_ = cleared_first(build(target, kernels::naive, group, group), group, group, SIZE_MAX);
    if (form == "local_atomics") enqueue_ = merged_after(target, kernels::local_atomics, group, group * 64);
    if (form == "no_atomics") enqueue_ = merged_after(target, kernels::no_atomics, owners, owners * 255);
    if (form == "banks") enqueue_ = banks(target);
    if (form == "runs") enqueue_ = merged_after(target, kernels::runs, 1, 1 << 17);
    if (!enqueue_) refuse_rung(rung);
}

}  // namespace clkit::ladders

#include "radix_sort.hpp"

#include "kernels.hpp"

namespace clkit::ladders {
namespace {

// As many keys for each work-item as local memory holds, beside its counters and the digits' offsets. Always odd.
std::size_t fitting_keys(const DeviceInfo& device, std::size_t group) {
    std::size_t keys = 31;
    while (keys > 1 && (group * (keys + 11) + 512) * sizeof(cl_uint) > device.local_memory) keys -= 2;
    return keys;
}

}  // namespace

RadixSort::Rung RadixSort::build(Target& target, std::string_view rung) {
    const std::string_view form = tuned_form(rung, target.info, "tiles", "runs");
    const std::size_t group = fitting_group(target.info);
    constexpr std::size_t short_run = 32, long_run = 1 << 15;

    if (form == "naive") return {target.build(kernels::naive), 1, group, 1, 1};
    if (form == "digits") {
        return {target.build(kernels::digits, fmt::format("-DBITS=4 -DRUN={}", short_run)), 4, group, short_run, 1};
    }
    if (form == "runs") {
        const auto options = fmt::format("-DREAL=uint -DWIDTH=16 -DBITS=8 -DRUN={}", long_run);
        return {target.build({kernels::lanes, kernels::digits, kernels::runs}, options),
                8,
                1,
                long_run,
                1,
                4096,
                "scatter_lines"};
    }
    if (form != "tiles") refuse_rung(rung);
    require_room_for_group(target.info, 8, 0);
    const std::size_t keys = fitting_keys(target.info, group);
    return {target.build({kernels::group_scan, kernels::tiles}, fmt::format("-DGROUP={} -DKEYS={}", group, keys)),
            8,
            group,
            group * keys,
            group,
            group * keys};
}

RadixSort::RadixSort(Target& target, std::string_view rung)
    : target_(target),
      rung_(build(target, rung)),
      count_(rung_.program, "count"),
      scatter_(rung_.program, rung_.scatter),
      sort_few_(rung_.few > 0 ? cl::Kernel(rung_.program, "sort_few") : cl::Kernel()),
      scan_(target) {}

void RadixSort::enqueue(cl::CommandQueue& queue, const cl::Buffer& in, const cl::Buffer& out, cl_uint n) {
    if (n <= rung_.few) {
        launch(queue, sort_few_, Groups(1, rung_.group), in, out, spare_.hold<cl_uint>(target_, n), n);
        return;
    }
    const std::size_t shares = divide_up(n, rung_.keys_per_share), length = shares << rung_.bits;
    target_.require_room<cl_uint>({n, n, length, length});
    const Groups groups{divide_up(shares * rung_.items_per_share, rung_.group), rung_.group};
    const cl::Buffer counts = counts_.hold<cl_uint>(target_, length), places = places_.hold<cl_uint>(target_, length);

    // The lowest digit first. The number of passes is even, so the last one ends in `out`.
    cl::Buffer from = in, to = spare_.hold<cl_uint>(target_, n), next = out;
    for (cl_uint shift = 0; shift < 32; shift += rung_.bits) {
        launch(queue, count_, groups, from, counts, n, shift);
        scan_.enqueue(queue, counts, places, length);
        launch(queue, scatter_, groups, from, to, places, n, shift);
        from = to;
        std::swap(to, next);
    }
}

}  // namespace clkit::ladders

#include "matvec.hpp"

#include <bit>

#include "kernels.hpp"

namespace clkit::ladders {

Matvec::Matvec(Target& target, std::string_view rung) : device_(target.info), rung_(rung), kernels_(target) {
    if (rung == "tuned") rung_ = device_.is_cpu() ? "streams" : "wide";
}

void Matvec::enqueue(cl::CommandQueue& queue, const cl::Buffer& a, const cl::Buffer& x, const cl::Buffer& y,
                     cl_uint rows, cl_uint columns) {
    const std::size_t group = std::bit_floor(std::min<std::uint64_t>(256, device_.max_group_size));
    if (rung_ == "naive") {
        launch(queue, kernels_.get("matvec", {kernels::naive}), round_up(rows, group), group, a, x, y, rows, columns);
    } else if (rung_ == "teams" || rung_ == "wide") {
        // Short rows get small teams, so that each member has several elements.
        const std::size_t team = std::min(group, std::bit_ceil(divide_up(columns, 16)));
        const auto options =
            fmt::format("-DREAL=float -DWIDTH=4 -DGROUP={} -DTEAM={} -DALIGNED={:d}", group, team, columns % 4 == 0);
        const Source& file = rung_ == "teams" ? kernels::teams : kernels::wide;
        launch(queue, kernels_.get("matvec", {kernels::lanes, kernels::team_sum, file}, options),
               round_up(rows * team, group), group, a, x, y, rows, columns);
    } else if (rung_ == "streams") {
        // Enough rows that starting a work-item costs little beside them.
        const std::size_t streams = 8;
        const cl_uint share = round_up(divide_up(1 << 14, columns), streams);
        const auto options = fmt::format("-DREAL=float -DWIDTH={} -DSTREAMS={}", vector_width<float>(device_), streams);
        launch(queue, kernels_.get("matvec", {kernels::lanes, kernels::streams}, options), divide_up(rows, share),
               lone_items(device_), a, x, y, rows, columns, share);
    } else {
        refuse_rung(rung_);
    }
}

}  // namespace clkit::ladders

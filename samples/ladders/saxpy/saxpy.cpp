#include "saxpy.hpp"

#include "kernels.hpp"

namespace clkit::ladders {

Saxpy::Saxpy(Target& target, std::string_view rung) {
    if (rung == "tuned") rung = target.info.is_cpu() ? "runs" : "wide";
    if (rung == "naive" || rung == "wide") {
        kernel_ = {target.build(rung == "naive" ? kernels::naive : kernels::wide), "saxpy"};
        share_ = rung == "naive" ? 1 : 4;
        group_ = target.group_size(kernel_, 256);
    } else if (rung == "runs") {
        share_ = 1 << 14;
        const auto options = fmt::format("-DREAL=float -DWIDTH={} -DRUN={}", vector_width<float>(target.info), share_);
        kernel_ = {target.build({kernels::lanes, kernels::runs}, options), "saxpy"};
    } else {
        refuse_rung(rung);
    }
}

void Saxpy::enqueue(cl::CommandQueue& queue, float a, const cl::Buffer& x, const cl::Buffer& y, cl_uint n) {
    launch(queue, kernel_, round_up(divide_up(n, share_), group_), group_, a, x, y, n);
}

}  // namespace clkit::ladders

#include "nbody.hpp"

#include <bit>

#include "kernels.hpp"

namespace clkit::ladders {
namespace {

// Work-groups run in waves, and the last wave takes its full time even if most compute units are idle. Slices make more
// and shorter waves, at a small price for each.
std::size_t best_slices(std::size_t items, std::size_t group, std::size_t compute_units) {
    const auto duration = [&](std::size_t slices) {
        return static_cast<double>(divide_up(items * slices, group * compute_units)) * (1.0 / slices + 0.002);
    };
    std::size_t best = 1;
    for (std::size_t slices = 2; slices <= std::min<std::size_t>(group, 32); slices *= 2) {
        if (duration(slices) < duration(best)) best = slices;
    }
    return best;
}

}  // namespace

Nbody::Nbody(Target& target, std::string_view rung) : device_(target.info), rung_(rung), kernels_(target) {
    if (rung == "tuned") rung_ = device_.is_cpu() ? "vectors" : "blocked";
}

void Nbody::enqueue(cl::CommandQueue& queue, const cl::Buffer& bodies, const cl::Buffer& velocities,
                    const cl::Buffer& new_bodies, const cl::Buffer& new_velocities, cl_uint n) {
    const std::size_t group = std::bit_floor(std::min<std::uint64_t>(256, device_.max_group_size));
    const std::size_t width = vector_width<float>(device_);
    const auto run = [&](const Source& file, std::size_t items, const cl::NDRange& group_range,
                         const std::string& more = "") {
        const auto options =
            fmt::format("-DREAL=float -DWIDTH={} -DGROUP={} -DTIME_STEP={}f -DSOFTENING_SQUARED={}f {}", width, group,
                        time_step, softening_squared, more);
        launch(queue, kernels_.get("step_bodies", {kernels::lanes, kernels::gravity, file}, options), items,
               group_range, bodies, velocities, new_bodies, new_velocities, n);
    };

    if (rung_ == "naive" || rung_ == "tiled") {
        run(rung_ == "naive" ? kernels::naive : kernels::tiled, round_up(n, group), group);
    } else if (rung_ == "blocked") {
        const std::size_t own = 8, slices = best_slices(divide_up(n, own), group, device_.compute_units);
        // Softening keeps subnormals out of rsqrt, and this option spares it the test for them. Many GPUs have none.
        run(kernels::blocked, round_up(divide_up(n, own) * slices, group), group,
            fmt::format("-DOWN={} -DSLICES={} -cl-denorms-are-zero", own, slices));
    } else if (rung_ == "vectors") {
        run(kernels::vectors, divide_up(n, width), lone_items(device_));
    } else {
        refuse_rung(rung_);
    }
}

}  // namespace clkit::ladders

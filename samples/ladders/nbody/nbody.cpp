#include "nbody.hpp"

#include <bit>

#include "kernels.hpp"

namespace clkit::ladders {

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
        // As few slices as give each compute unit several work-groups.
        const std::size_t own = 8, wanted_items = 8 * group * device_.compute_units;
        const std::size_t slices = std::min({std::bit_floor(divide_up(wanted_items * own, n)), group, std::size_t{32}});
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

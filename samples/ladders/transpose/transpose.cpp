#include "transpose.hpp"

#include <bit>

#include "kernels.hpp"

namespace clkit::ladders {
namespace {

// The width and height of a tile: `wide` x `high`, or as many elements in the shape of a matrix that is thinner.
std::pair<std::size_t, std::size_t> fit_tile(std::size_t wide, std::size_t high, std::size_t width,
                                             std::size_t height) {
    if (width < wide && width <= height) return {std::bit_ceil(width), wide * high / std::bit_ceil(width)};
    if (height < high) return {wide * high / std::bit_ceil(height), std::bit_ceil(height)};
    return {wide, high};
}

}  // namespace

Transpose::Transpose(Target& target, std::string_view rung, std::size_t block)
    : device_(target.info), rung_(rung), block_(block), kernels_(target) {
    if (rung == "tuned") rung_ = device_.is_cpu() ? "shuffled" : "coarse";
}

void Transpose::enqueue(cl::CommandQueue& queue, const cl::Buffer& in, const cl::Buffer& out, cl_uint width,
                        cl_uint height) {
    const auto run = [&](const Source& file, const std::string& options, const cl::NDRange& items,
                         const cl::NDRange& group) {
        cl::Kernel& kernel = kernels_.get("transpose", {kernels::lanes, file}, "-DREAL=float -DWIDTH=16 " + options);
        launch(queue, kernel, items, group, in, out, width, height);
    };
    const std::size_t elements = std::size_t{width} * height;

    if (rung_ == "naive" || rung_ == "tiled" || rung_ == "padded") {
        run(rung_ == "naive"   ? kernels::naive
            : rung_ == "tiled" ? kernels::tiled
                               : kernels::padded,
            fmt::format("-DBLOCK={}", block_), {round_up(width, block_), round_up(height, block_)}, {block_, block_});
    } else if (rung_ == "coarse") {
        // Large tiles only where there are enough of them for every compute unit. Padding may double a thin one.
        const bool is_large =
            elements >= 4 * 64 * 64 * std::size_t{device_.compute_units} && std::min(width, height) > 1;
        const std::size_t edge = is_large && device_.local_memory >= (32 << 10) ? 64 : 32;
        const auto [wide, high] = fit_tile(edge, edge, width, height);
        const std::size_t group = std::bit_floor(std::min<std::uint64_t>(256, device_.max_group_size));
        run(kernels::coarse, fmt::format("-DGROUP={} -DTILE_X={} -DTILE_Y={}", group, wide, high),
            divide_up(width, wide) * divide_up(height, high) * group, group);
    } else if (rung_ == "shuffled") {
        // A result that is too large for the caches may as well go round them, if its rows are whole lines.
        const bool streaming = elements >= (1 << 21) && height % 16 == 0;
        const auto [wide, high] = streaming && device_.is_cpu() ? fit_tile(1024, 16, width, height)
                                  : device_.is_cpu()            ? fit_tile(64, 256, width, height)
                                                                : fit_tile(16, 16, width, height);
        run(kernels::shuffled, fmt::format("-DSTREAMING={:d} -DTILE_X={} -DTILE_Y={}", streaming, wide, high),
            {divide_up(width, wide), divide_up(height, high)}, lone_items(device_, 2));
    } else {
        refuse_rung(rung_);
    }
}

}  // namespace clkit::ladders

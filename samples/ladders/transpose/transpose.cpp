#include "transpose.hpp"

#include "kernels.hpp"

namespace clkit::ladders {

Transpose::Transpose(Target& target, std::string_view rung, std::size_t block)
    : block_(block),
      kernel_(target.build(rung == "naive" ? kernels::naive : kernels::tiled, fmt::format("-DBLOCK={}", block)),
              "transpose") {}

void Transpose::enqueue(cl::CommandQueue& queue, const cl::Buffer& in, const cl::Buffer& out, cl_uint width,
                        cl_uint height) {
    const cl::NDRange items(round_up(width, block_), round_up(height, block_));
    kernel_(cl::EnqueueArgs(queue, items, {block_, block_}), in, out, width, height);
}

}  // namespace clkit::ladders

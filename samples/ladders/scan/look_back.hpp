#pragma once

#include <clkit/passes.hpp>

namespace clkit::ladders {

// The host's side of common/kernels/look_back.cl.
class LookBack {
public:
    // Builds `file` after the shared kernels. It has `own_bytes` of local memory for each element of a tile.
    LookBack(Target& target, const Source& file, std::size_t most_vectors, std::size_t own_bytes = 0);

    // One work-group for each tile.
    [[nodiscard]] Groups tiles(std::size_t n) const { return {divide_up(n, group_ * vectors_ * 4), group_}; }

    // Enqueues the clearing of the tiles' states, and returns them.
    cl::Buffer fresh_states(cl::CommandQueue& queue, std::size_t n);

    [[nodiscard]] const cl::Program& program() const { return program_; }

private:
    const Target* target_;
    std::size_t group_, vectors_;
    cl::Program program_;
    cl::Kernel clear_;
    Scratch states_;
};

}  // namespace clkit::ladders

#pragma once

#include <clkit/ladder.hpp>

namespace clkit::ladders {

// Forward transforms, out of place and not scaled, of `batch` sequences of `length` complex floats. The first call for
// a length makes a plan, which later calls reuse.
class Fft {
public:
    // Bluestein's algorithm may pad a length fourfold, and the host's tables grow with it.
    static constexpr std::size_t most_length = std::size_t{1} << 26;

    explicit Fft(Target& target, std::string_view rung = "tuned");

    void enqueue(cl::CommandQueue& queue, const cl::Buffer& in, const cl::Buffer& out, cl_uint length, cl_uint batch);

private:
    // As in pass.cl.
    struct Pass {
        cl_uint length, radix, done, given, starts, turns, ends;
    };
    struct Launch {
        Pass pass;
        cl::Kernel kernel;
        std::size_t columns, items;  // of one work-group
        cl::Buffer twiddles, stage_twiddles;
    };

    [[nodiscard]] bool is_staged() const { return rung_ == "fused" || rung_ == "vectors"; }
    [[nodiscard]] bool works_in_place(const Pass& pass) const;
    void plan(cl_uint length);
    [[nodiscard]] std::vector<std::size_t> pass_radices(std::size_t length) const;
    Launch plain_launch(const Pass& pass);
    Launch staged_launch(const Pass& pass);

    Target& target_;
    std::string rung_;
    KernelCache kernels_;
    std::vector<Launch> launches_;
    cl::Buffer chirp_, spectrum_;
    Scratch scratch_[2];
};

}  // namespace clkit::ladders

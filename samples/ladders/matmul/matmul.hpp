#pragma once

#include <clkit/ladder.hpp>

namespace clkit::ladders {

// C = A B, where A is m x k, B is k x n and C is m x n, each stored row by row.
template <std::floating_point T>
class Matmul {
public:
    explicit Matmul(Target& target, std::string_view rung = "tuned");

    void enqueue(cl::CommandQueue& queue, const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c, cl_uint m,
                 cl_uint n, cl_uint k);

    // The rung that runs: `tuned` chooses one by the device and the shape.
    [[nodiscard]] std::string_view rung_for(cl_uint m, cl_uint n, cl_uint k) const;

private:
    struct Call;
    void enqueue_simple(const Call& call, std::string_view rung);
    void enqueue_pipelined(const Call& call, bool with_mma);
    void enqueue_packed(const Call& call);

    Target& target_;
    std::string rung_;
    bool prefers_mma_ = false;
    KernelCache kernels_;
    Scratch panels_;
};

}  // namespace clkit::ladders

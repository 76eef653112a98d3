#pragma once

#include <clkit/ladder.hpp>

namespace clkit::ladders {

// One step in time of n bodies under their own gravity. A body is the floats x, y, z and mass, and a velocity is x, y,
// z and 0.
class Nbody {
public:
    static constexpr float time_step = 1.0F / 64;
    static constexpr float softening_squared = 1.0F / 256;

    explicit Nbody(Target& target, std::string_view rung = "tuned");

    void enqueue(cl::CommandQueue& queue, const cl::Buffer& bodies, const cl::Buffer& velocities,
                 const cl::Buffer& new_bodies, const cl::Buffer& new_velocities, cl_uint n);

private:
    const DeviceInfo& device_;
    std::string rung_;
    KernelCache kernels_;
};

}  // namespace clkit::ladders

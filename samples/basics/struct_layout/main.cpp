#include <clkit/sample.hpp>

#include <cstddef>

#include "kernels.hpp"

namespace {

struct Particle {
    cl_float mass;
    alignas(16) cl_float3 position;  // not every compiler aligns the cl_ vector types by itself
};

// WRONG: it looks the same, and has no padding.
struct TightParticle {
    float mass;
    float position[3];
};

}  // namespace

void run(clkit::Sample& sample) {
    const auto n = sample.size(16);
    sample.require_room<Particle>({n, n});
    std::vector<Particle> particles(n);
    std::vector<TightParticle> tight(n);
    for (std::size_t i = 0; i < n; ++i) {
        const auto next = [&] { return sample.generator.next<float>(1, 2); };
        const float mass = next(), x = next(), y = next(), z = next();
        particles[i] = {mass, {{x, y, z}}};
        tight[i] = {mass, {x, y, z}};
    }
    const auto moment = [&](std::size_t i) { return tight[i].mass * tight[i].position[2]; };

    const cl::Program program = sample.build(kernels::particle);
    cl::KernelFunctor<cl::Buffer, cl::Buffer> describe(program, "describe"), moments(program, "moments");
    const cl::Buffer in = sample.upload(particles), layout = sample.output<cl_uint>(2), out = sample.output<float>(n);

    describe(cl::EnqueueArgs(sample.queue, cl::NDRange(1)), in, layout);
    sample.verify<cl_uint>(layout, std::array{sizeof(Particle), offsetof(Particle, position)});
    sample.note("kernel and cl_float3: {} bytes, position at {}", sizeof(Particle), offsetof(Particle, position));
    sample.note("float[3]:             {} bytes, position at {}", sizeof(TightParticle),
                offsetof(TightParticle, position));

    // The kernel reads twice as far as the tight array reaches. Only a simulator, which reports that, is let do it.
    if (!sample.info.is_simulator()) tight.resize(2 * n);
    const cl::Buffer tight_in = sample.upload(tight);
    moments(cl::EnqueueArgs(sample.queue, cl::NDRange(n)), tight_in, out);
    const auto garbled = sample.read<float>(out);
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < n; ++i) wrong += garbled[i] != moment(i) ? 1 : 0;
    sample.note("from float[3], {} of {} results are wrong, and no call failed", wrong, n);

    moments(cl::EnqueueArgs(sample.queue, cl::NDRange(n)), in, out);
    sample.verify<float>(out, moment, clkit::Ulps{0});  // one multiplication, rounded as on the host
}

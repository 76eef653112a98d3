#include "film.hpp"

#include <clkit/picture.hpp>

#include "nbody.hpp"

namespace {

// The bodies from above, each a small blob of light.
clkit::Picture photograph(const std::vector<cl_float4>& bodies) {
    constexpr int edge = 384;
    constexpr float reach = 1.5F;
    const float exposure = 2 / std::sqrt(1 + static_cast<float>(bodies.size()) / 256);
    std::vector<float> light(std::size_t{edge} * edge);
    for (const cl_float4& body : bodies) {
        const float x = (body.s[0] / reach + 1) * edge / 2, y = (1 - body.s[1] / reach) * edge / 2;
        if (!(x >= 2 && x < edge - 2 && y >= 2 && y < edge - 2)) continue;
        for (int row = static_cast<int>(y) - 2; row <= static_cast<int>(y) + 2; ++row) {
            for (int column = static_cast<int>(x) - 2; column <= static_cast<int>(x) + 2; ++column) {
                const float dx = column + 0.5F - x, dy = row + 0.5F - y;
                light[row * edge + column] += exposure * std::exp(-(dx * dx + dy * dy) / 1.5F);
            }
        }
    }
    return clkit::paint(edge, edge, [&](std::size_t i) { return clkit::colour_map(1 - std::exp(-light[i])); });
}

}  // namespace

void film(clkit::Sample& sample, const clkit::ladders::NbodyProblem& problem, std::size_t frames) {
    constexpr std::size_t steps_in_frame = 4;
    clkit::ladders::Nbody nbody(sample);
    const auto make_buffer = [&] {
        return cl::Buffer(sample.context, CL_MEM_READ_WRITE, problem.n * sizeof(cl_float4));
    };
    cl::Buffer bodies = make_buffer(), velocities = make_buffer(), new_bodies = make_buffer(),
               new_velocities = make_buffer();
    nbody.enqueue(sample.queue, problem.bodies, problem.velocities, bodies, velocities, problem.n);
    problem.verify(sample, bodies, velocities);

    clkit::save_animation(sample, frames, [&](std::size_t) {
        const auto seen = sample.read<cl_float4>(bodies);
        // Every body reads all the old positions, so a step cannot be in place: the two sets take turns.
        for (std::size_t step = 0; step < steps_in_frame; ++step) {
            nbody.enqueue(sample.queue, bodies, velocities, new_bodies, new_velocities, problem.n);
            std::swap(bodies, new_bodies);
            std::swap(velocities, new_velocities);
        }
        sample.queue.flush();
        return photograph(seen);
    });
}

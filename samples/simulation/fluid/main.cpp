#include <clkit/picture.hpp>
#include <clkit/sample.hpp>

#include <numeric>

#include "kernels.hpp"
#include "lattice.hpp"

namespace {

// Red where the fluid turns clockwise, and blue where it turns the other way.
clkit::Picture whirls(const Lattice& lattice, const auto& f) {
    return clkit::paint(lattice.width, lattice.height, [&](std::size_t i) {
        const auto at = [&](std::size_t offset) { return lattice.moments(f, (i + offset) % lattice.cells); };
        const double curl =
            at(1)[2] - at(lattice.cells - 1)[2] - at(lattice.width)[1] + at(lattice.cells - lattice.width)[1];
        return lattice.solid[i] != 0 ? clkit::Colour{0.1, 0.1, 0.12}
                                     : clkit::signed_colour_map(curl * lattice.height / 4);
    });
}

template <typename Real>
void simulate(clkit::Sample& sample) {
    const std::size_t frames = sample.option("frames", 60, 1, 10000);
    const auto [width, height] = clkit::picture_size(sample, 256, 96);
    const std::size_t cells = width * height;
    sample.require_room<Real>({9 * cells, 9 * cells, 9 * cells});

    // A tilted plate, in a slightly uneven stream from the left.
    Lattice lattice{width, height};
    std::vector<Real> start(9 * cells);
    for (std::size_t i = 0; i < cells; ++i) {
        const std::size_t row = i / width;
        const double x = (i % width - width / 6.0) / height, y = 1.0 * row / height - 0.5;
        lattice.solid[i] = std::abs(0.8 * x - 0.6 * y) < 0.02 && std::abs(0.6 * x + 0.8 * y) < 0.13;
        const double ux = lattice.solid[i] != 0 ? 0 : 0.1, uy = sample.generator.next(-0.002, 0.002);
        for (int q = 0; q < 9; ++q) start[q * cells + i] = Lattice::balance(q, 1, ux, uy);
    }
    const cl::Buffer state = sample.in_place(start), other = sample.output<Real>(start.size());
    const cl::Buffer solid = sample.upload(lattice.solid);
    const cl::Buffer weights = sample.upload(std::vector<Real>(Lattice::weights.begin(), Lattice::weights.end()));

    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl::Buffer, Real> flow(
        sample.build(kernels::flow, fmt::format("-DREAL={}", clkit::real_name<Real>)), "flow");
    const cl::EnqueueArgs each_cell(sample.queue, cl::NDRange(width, height));
    const auto advance = [&](std::size_t steps) {
        for (std::size_t step = 0; step < steps; step += 2) {
            flow(each_cell, state, other, solid, weights, Lattice::relaxation);
            flow(each_cell, other, state, solid, weights, Lattice::relaxation);
        }
    };

    // Whirls magnify rounding errors, so only a short run can be compared value by value. In it they merely add up:
    // about 16 roundings in a step, of values below a half.
    constexpr int steps = 12;
    constexpr double step_error = 16 * clkit::roundoff<Real>;
    sample.time("12 steps", clkit::items(steps * cells, "cell"), [&] { advance(steps); });
    sample.verify<Real>(state, lattice.advance({start.begin(), start.end()}, steps), clkit::Within{steps * step_error});

    const auto mass_of = [](const std::vector<Real>& f) { return std::accumulate(f.begin(), f.end(), 0.0L); };
    const std::size_t steps_in_frame = clkit::round_up(std::min(width, height) / 2 + 1, 2);
    clkit::save_animation(sample, frames, [&](std::size_t frame) {
        advance(steps_in_frame);
        const auto f = sample.read<Real>(state);
        const double drift = (steps + (frame + 1) * steps_in_frame) * step_error;
        sample.expect(std::abs(mass_of(f) / mass_of(start) - 1) <= drift, "the fluid keeps its mass");
        return whirls(lattice, f);
    });
}

}  // namespace

void run(clkit::Sample& sample) { sample.wants_double() ? simulate<double>(sample) : simulate<float>(sample); }

#include "nbody_problem.hpp"

#include <clkit/parallel.hpp>

#include <array>
#include <numbers>

#include "nbody.hpp"

namespace clkit::ladders {
namespace {

using Quad = std::array<float, 4>;

// A block of bodies at a time, so that the compiler can use vectors without reordering any sum.
constexpr std::size_t block = 8;
struct Pulls {
    double x[block], y[block], z[block];
    double magnitude[block];  // of the single pulls, added up
};

Pulls pulls_on(const std::vector<Quad>& bodies, std::size_t first) {
    double x[block], y[block], z[block];
    for (std::size_t i = 0; i < block; ++i) {
        const Quad& body = bodies[std::min(first + i, bodies.size() - 1)];
        x[i] = body[0];
        y[i] = body[1];
        z[i] = body[2];
    }
    Pulls sums{};
    for (const auto [other_x, other_y, other_z, mass] : bodies) {
        for (std::size_t i = 0; i < block; ++i) {
            const double dx = other_x - x[i], dy = other_y - y[i], dz = other_z - z[i];
            const double squared = dx * dx + dy * dy + dz * dz + Nbody::softening_squared;
            const double strength = mass / (squared * std::sqrt(squared));
            sums.x[i] += strength * dx;
            sums.y[i] += strength * dy;
            sums.z[i] += strength * dz;
            sums.magnitude[i] += strength * (std::abs(dx) + std::abs(dy) + std::abs(dz));
        }
    }
    return sums;
}

}  // namespace

NbodyProblem::NbodyProblem(Target& target, Random& generator, std::size_t count) : n(count), work(flops(20.0 * n * n)) {
    target.require_room<Quad>({n, n, n, n});
    std::vector<Quad> stars(n), speeds(n);
    for (std::size_t i = 0; i < n; ++i) {
        // Two loose arms, of mass and radius about 1, at about the speed of circular orbits.
        const float radius = generator.next(0.02F, 1.0F), spread = generator.next<float>() * generator.next<float>();
        const float angle = std::numbers::pi_v<float> * static_cast<float>(i % 2) - 4 * radius + 2 * spread;
        const float speed = radius / std::hypot(radius, 0.15F),
                    mass = generator.next(0.5F, 1.5F) / static_cast<float>(n);
        stars[i] = {radius * std::cos(angle), radius * std::sin(angle), generator.next(-0.05F, 0.05F), mass};
        speeds[i] = {-speed * std::sin(angle), speed * std::cos(angle), 0, 0};
    }
    bodies = target.upload(stars);
    velocities = target.upload(speeds);

    // One pull takes up to 32 roundings, counting rsqrt's three times, and those of a sum of n grow as its root.
    const double rounding = roundoff<float>, dt = Nbody::time_step, pull_error = (32 + 2 * std::sqrt(n)) * rounding;
    const auto pulls = tabulate(divide_up(n, block), [&](std::size_t b) { return pulls_on(stars, b * block); });
    for (std::size_t i = 0; i < n; ++i) {
        const Pulls& pull = pulls[i / block];
        const double acceleration[] = {pull.x[i % block], pull.y[i % block], pull.z[i % block]};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double speed = speeds[i][axis] + dt * acceleration[axis], place = stars[i][axis] + dt * speed;
            const double speed_error = dt * pull_error * pull.magnitude[i % block] + 2 * rounding * std::abs(speed);
            expected_velocities_.push_back({speed, speed_error});
            expected_bodies_.push_back({place, dt * speed_error + 2 * rounding * std::abs(place)});
        }
        expected_velocities_.push_back({0, 0});
        expected_bodies_.push_back({stars[i][3], 0});
    }
}

}  // namespace clkit::ladders

#include <clkit/picture.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

struct alignas(16) Surface {
    std::array<float, 4> albedo, glow, ball;
    cl_int is_mirror;
};

// The sky, the floor's two kinds of tile, and the balls.
using Scene = std::vector<Surface>;
constexpr float brightest = 4;
const Scene still_life{{.glow = {0.36, 0.52, 0.8}},
                       {.albedo = {0.8, 0.78, 0.72}},
                       {.albedo = {0.2, 0.22, 0.26}},
                       {.glow = {brightest, 3.3, 2.3}, .ball = {-9, 11, -5, 6}},
                       {.albedo = {0.9, 0.9, 0.9}, .ball = {0, 1.2, 1.2, 1.2}, .is_mirror = 1},
                       {.albedo = {0.85, 0.08, 0.06}, .ball = {-1.8, 0.75, -0.3, 0.75}},
                       {.albedo = {0.95, 0.68, 0.2}, .ball = {1.75, 0.65, -0.7, 0.65}, .is_mirror = 1},
                       {.albedo = {0.05, 0.55, 0.5}, .ball = {-0.55, 0.35, -1.7, 0.35}},
                       {.glow = {2.6, 1.3, 0.4}, .ball = {0.55, 0.22, -1.6, 0.22}}};

using Trace = cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_int, float, float, float, cl_uint, cl_uint>;

// A floor in the dark, under a round lamp of radius r at distance d, receives (r / d)^2 cos(angle) of the lamp's glow.
void verify_lamp(clkit::Sample& sample, Trace& trace, cl_uint seed) {
    constexpr std::size_t edge = 12;
    const cl_uint paths = sample.info.is_simulator() ? 16 : 256;
    const Surface white{.albedo = {1, 1, 1, 1}}, lamp{.glow = {1, 1, 1, 1}, .ball = {1, 4, -3, 2}};
    const cl::Buffer scene = sample.upload(Scene{{}, white, white, lamp}), out = sample.output<cl_float4>(edge * edge);
    trace(cl::EnqueueArgs(sample.queue, cl::NDRange(edge, edge)), out, scene, 4, 0, /*tilt=*/1.5, 0, paths, seed);
    const auto seen = sample.read<float>(out);

    // Each path finds the lamp or not, so the count is binomial. Six deviations and six paths are too many for chance.
    const auto near = [](double chance, double tries) {
        return clkit::Near{chance, 6 * std::sqrt(chance / tries) + 6 / tries};
    };
    double seen_mean = 0, mean = 0;
    sample.verify(seen, [&](std::size_t i) {
        const std::size_t row = i / 4 / edge, column = i / 4 % edge;
        const double reach = 2 / (1 + (row + 0.5) / edge), x = reach * ((column + 0.5) / edge - 0.5), z = reach - 6;
        const double distance = std::hypot(x - 1, 4.0, z + 3), chance = 2 * 2 / (distance * distance) * 4 / distance;
        seen_mean += seen[i] / seen.size();
        mean += chance / seen.size();
        return near(chance, paths);
    });
    sample.verify(std::array{seen_mean}, std::array{near(mean, edge * edge * paths)});
}

}  // namespace

void run(clkit::Sample& sample) {
    const auto [width, height] =
        clkit::picture_size(sample, sample.wants_output() ? 512 : 96, sample.wants_output() ? 384 : 72);
    const cl_uint paths = sample.option("paths", sample.wants_output() ? 128 : 8, 1, 1 << 14);
    const auto seed = sample.generator.next<cl_uint>();
    sample.require_room<cl_float4>({width * height, width * height});
    Trace trace(sample.build({kernels::random, kernels::trace}), "trace");
    verify_lamp(sample, trace, seed);

    const cl::Buffer out = sample.output<cl_float4>(width * height);
    const auto render = [&](const cl::Buffer& scene, float unseen) {
        trace(cl::EnqueueArgs(sample.queue, cl::NDRange(width, height)), out, scene, still_life.size(), unseen, 0.2, 1,
              paths, seed);
    };
    const cl::Buffer scene = sample.upload(still_life);
    sample.time("trace", clkit::items(1.0 * width * height * paths, "path"), [&] { render(scene, 0); });
    const auto light = sample.read<float>(out);
    clkit::save_picture(sample, [&] {
        const auto shown = [&](std::size_t i) { return std::pow(light[i], 1 / 2.2F); };
        return clkit::paint(width, height, [&](std::size_t i) {
            return clkit::Colour{shown(4 * i), shown(4 * i + 1), shown(4 * i + 2)};
        });
    });

    // Where every surface glows with just what it absorbs, as in a furnace, all is white whatever path is taken. So the
    // picture and the one whose glows make up the difference must add up to 1, but for a rounding at each bounce.
    Scene negative = still_life;
    for (Surface& surface : negative) {
        for (int c = 0; c < 4; ++c) surface.glow[c] = 1 - surface.albedo[c] - surface.glow[c];
    }
    render(sample.upload(negative), 1);
    const auto rest = sample.read<float>(out);
    sample.verify(
        light, [&](std::size_t i) { return 1 - rest[i]; },
        clkit::Within{2 * brightest * (4 * paths + 32) * clkit::roundoff<float>});
}

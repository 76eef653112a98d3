#include <clkit/ladder.hpp>
#include <clkit/picture.hpp>
#include <clkit/sample.hpp>

#include "blur.hpp"
#include "blur_problem.hpp"

using clkit::ladders::Blur;

namespace {

constexpr std::size_t alpha = 3;

// Colours are multiplied by their alpha, or those of invisible pixels would bleed into their neighbours.
std::vector<float> to_planes(const clkit::Picture& picture) {
    std::vector<float> planes(picture.rgba.size());
    for (std::size_t i = 0; i < picture.rgba.size(); ++i) {
        const std::size_t pixel = i / 4, channel = i % 4;
        const float opacity = channel == alpha ? 1.0F : picture.rgba[4 * pixel + alpha] / 255.0F;
        planes[channel * picture.pixels() + pixel] = picture.rgba[i] * opacity;
    }
    return planes;
}

clkit::Picture from_planes(const std::vector<float>& planes, clkit::Picture picture) {
    for (std::size_t i = 0; i < picture.rgba.size(); ++i) {
        const std::size_t pixel = i / 4, channel = i % 4;
        const float opacity = channel == alpha ? 1.0F : planes[alpha * picture.pixels() + pixel] / 255.0F;
        const float level = opacity > 0 ? planes[channel * picture.pixels() + pixel] / opacity : 0;
        picture.rgba[i] = static_cast<std::uint8_t>(std::lround(std::min(level, 255.0F)));
    }
    return picture;
}

}  // namespace

void run(clkit::Sample& sample) {
    const int radius = sample.option("radius", Blur::usual_radius, 1, Blur::largest_radius);
    const clkit::Picture picture = clkit::input_picture(sample, clkit::usual_size(sample.info, 1024, 256, 24));
    const clkit::ladders::Planes planes{picture.width, picture.height, 4};
    sample.require_room<float>({planes.values(), planes.values(), planes.values()});

    const clkit::ladders::BlurProblem problem(sample, to_planes(picture), planes, radius);
    const cl::Buffer out = sample.output<float>(planes.values());

    sample.for_each_variant([&](const std::string& rung) {
        Blur blur(sample, rung, radius);
        sample.time(rung, problem.work, [&] { blur.enqueue(sample.queue, problem.in, out, planes); });
        problem.verify(sample, out);
    });
    clkit::save_picture(sample, [&] { return from_planes(sample.read<float>(out), picture); });
}

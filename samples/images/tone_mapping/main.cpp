#include <clkit/filters.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"
#include "reduction.hpp"

namespace {

// --input, else the landscape, stretched so that its sun is a million times as bright as its trees.
clkit::Radiance input_radiance(const clkit::Sample& sample) {
    if (const auto path = clkit::picture_path(sample)) return clkit::read_radiance(*path);
    const auto picture = clkit::input_picture(sample, 256);
    const auto grey = clkit::grey_levels(picture);
    const auto boost =
        clkit::tabulate(256, [](std::size_t level) { return std::exp2(std::pow(level / 255.0F, 4.0F) * 12); });
    return {picture.width, picture.height, clkit::tabulate(picture.rgba.size(), [&](std::size_t i) {
                const float level = picture.rgba[i] / 255.0F;
                return i % 4 == 3 ? level : level * level * boost[grey[i / 4]];
            })};
}

}  // namespace

void run(clkit::Sample& sample) {
    const float key = sample.option("key", 25, 1, 100) / 100.0F;
    const auto scene = input_radiance(sample);
    const std::size_t n = scene.pixels();
    sample.require_room<float>({4 * n, n, n});

    const cl::Buffer light = sample.upload(scene.rgba), out = sample.output<cl_uchar4>(n);
    const cl::Buffer logarithms = sample.output<float>(n), sum = sample.output<float>(1);
    const cl::Program program = sample.build(kernels::tones);
    cl::KernelFunctor<cl::Buffer, cl::Buffer> log_luminance(program, "log_luminance");
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, float> map_tones(program, "map_tones");
    clkit::ladders::Reduction reduction(sample);

    // The sum stays on the device, so the host never waits between the three steps.
    const cl::EnqueueArgs each_pixel(sample.queue, cl::NDRange(n));
    sample.time("map tones", clkit::items(n, "pixel"), [&] {
        log_luminance(each_pixel, light, logarithms);
        reduction.enqueue(sample.queue, logarithms, sum, n);
        map_tones(each_pixel, light, sum, out, key);
    });

    const auto luminances = clkit::tabulate(n, [&](std::size_t i) {
        return 0.2126 * scene.rgba[4 * i] + 0.7152 * scene.rgba[4 * i + 1] + 0.0722 * scene.rgba[4 * i + 2];
    });
    double mean_logarithm = 0;
    for (const double luminance : luminances) mean_logarithm += std::log(luminance + 1e-6) / n;
    sample.note("luminance: {:.3g} to {:.3g}", std::ranges::min(luminances), std::ranges::max(luminances));

    const double midtone = std::exp(mean_logarithm) / key;
    const auto expected = clkit::tabulate(4 * n, [&](std::size_t i) {
        const auto part = static_cast<float>(scene.rgba[i] / (midtone + luminances[i / 4]));
        return 255 * std::min(i % 4 == 3 ? scene.rgba[i] : std::pow(part, 1 / 2.2F), 1.0F);
    });
    // Half a level for rounding. A tenth more allows the mean logarithm, a long sum of floats, to be 0.001 off.
    clkit::verify_picture(sample, {scene.width, scene.height, sample.read<cl_uchar>(out)}, expected,
                          clkit::Within{0.6});
}

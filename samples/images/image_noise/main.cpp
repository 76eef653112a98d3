#include <clkit/filters.hpp>
#include <clkit/philox.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

// Measures the noise as one would a camera's, on the levels that are too far from black and white to be clipped.
void verify_variance(clkit::Sample& sample, const clkit::Picture& clean, const clkit::Picture& noisy,
                     double deviation) {
    double squares = 0, count = 0;
    for (std::size_t i = 0; i < clean.rgba.size(); ++i) {
        if (i % 4 == 3 || std::min<int>(clean.rgba[i], 255 - clean.rgba[i]) < 5 * deviation) continue;
        squares += (noisy.rgba[i] - clean.rgba[i]) * (noisy.rgba[i] - clean.rgba[i]);
        ++count;
    }
    if (count < 1000) return;
    sample.note("measured deviation: {:.2f}", std::sqrt(squares / count));
    // Seven standard errors, and a quarter for the rounding to whole levels.
    const double variance = deviation * deviation, bound = 7 * variance * std::sqrt(2 / count) + 0.25;
    sample.expect(std::abs(squares / count - variance) <= bound, "the noise has the variance that was asked for");
}

}  // namespace

void run(clkit::Sample& sample) {
    const auto deviation = static_cast<float>(sample.option("strength", 20, 1, 100));
    const auto picture = clkit::input_picture(sample, 256);
    const auto seed = sample.generator.next<cl_uint>();
    const cl::Buffer in = sample.upload(picture.rgba), out = sample.output<cl_uchar4>(picture.pixels());
    const cl::Program program = sample.build({kernels::random, kernels::noise});

    sample.for_each_variant([&](const std::string& variant) {
        cl::KernelFunctor<cl::Buffer, cl::Buffer, float, cl_uint> add_noise(program, variant + "_noise");
        sample.time(variant, clkit::items(picture.pixels(), "pixel"), [&] {
            add_noise(cl::EnqueueArgs(sample.queue, cl::NDRange(picture.pixels())), in, out, deviation, seed);
        });

        const bool gaussian = variant == "gaussian";
        const auto noise = clkit::tabulate(picture.pixels(), [&](std::size_t pixel) {
            const auto bits = clkit::random_bits(seed, pixel, 0, 0);
            if (gaussian) return clkit::normal4(bits);
            const auto spread = [](cl_uint word) { return std::sqrt(12.0) * (clkit::uniform(word) - 0.5); };
            return std::array<double, 4>{spread(bits[0]), spread(bits[1]), spread(bits[2])};
        });
        const auto expected = [&](std::size_t i) {
            return std::clamp(picture.rgba[i] + (i % 4 == 3 ? 0 : deviation * noise[i / 4][i % 4]), 0.0, 255.0);
        };
        const clkit::Picture result{picture.width, picture.height, sample.read<cl_uchar>(out)};
        clkit::verify_picture(sample, result, expected, clkit::byte_rounding);
        verify_variance(sample, picture, result, deviation);
    });
}

#include <clkit/filters.hpp>
#include <clkit/sample.hpp>

#include <numbers>

#include "kernels.hpp"

namespace {

using Matrix = std::array<float, 64>;

// The definition: each result is a weighted sum of all 64 values of its block.
std::vector<float> by_definition(const std::vector<float>& in, std::size_t width, const Matrix& matrix) {
    return clkit::tabulate(in.size(), [&](std::size_t i) {
        const std::size_t u = i % 8, v = i / width % 8, corner = i - v * width - u;
        std::array<float, 8> sums{};  // one for each column, so that the compiler can use vectors
        for (std::size_t y = 0; y < 8; ++y) {
            for (std::size_t x = 0; x < 8; ++x)
                sums[x] += matrix[v * 8 + y] * matrix[u * 8 + x] * in[corner + y * width + x];
        }
        return sums[0] + sums[1] + sums[2] + sums[3] + sums[4] + sums[5] + sums[6] + sums[7];
    });
}

}  // namespace

void run(clkit::Sample& sample) {
    const std::size_t keep = sample.option("keep", 3, 1, 8);
    const auto picture = clkit::input_picture(sample, 256);
    if (sample.info.max_group_size < 64) throw clkit::Unsupported("this device has no work-groups of 8 x 8");

    // Red, green and blue lie one below the other. As in JPEG, edge pixels are repeated to fill the last blocks.
    const std::size_t width = clkit::round_up(picture.width, 8), height = clkit::round_up(picture.height, 8);
    const std::size_t plane = width * height;
    sample.require_room<float>({3 * plane, 3 * plane, 3 * plane});
    const auto levels = clkit::tabulate(
        3 * plane, [&](std::size_t i) { return picture.at(i % width, i % plane / width, i / plane) - 128.0F; });

    Matrix cosines{}, inverse{};
    for (std::size_t frequency = 0; frequency < 8; ++frequency) {
        for (std::size_t x = 0; x < 8; ++x) {
            const double wave = std::cos((x + 0.5) * frequency * std::numbers::pi / 8);
            cosines[frequency * 8 + x] = wave * std::sqrt(frequency == 0 ? 0.125 : 0.25);
            if (frequency < keep) inverse[x * 8 + frequency] = cosines[frequency * 8 + x];
        }
    }

    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer> transform(sample.build(kernels::transform), "transform");
    const cl::EnqueueArgs blocks(sample.queue, {width, 3 * height}, {8, 8});
    const cl::Buffer out = sample.output<float>(levels.size());
    const auto transformed = [&](const char* name, const std::vector<float>& values, const Matrix& matrix) {
        const cl::Buffer in = sample.upload(values), weights = sample.upload(matrix);
        sample.time(name, clkit::items(picture.pixels(), "pixel"), [&] { transform(blocks, in, out, weights); });
        auto result = sample.read<float>(out);
        // The transform keeps a block's length, which is at most 8 * 128. Each side rounds such a value under 20 times.
        sample.verify(result, by_definition(values, width, matrix), clkit::Within{40 * 1024 * clkit::roundoff<float>});
        return result;
    };
    const auto restored = transformed("inverse", transformed("forward", levels, cosines), inverse);
    if (keep == 8) sample.verify(restored, levels, clkit::Within{80 * 1024 * clkit::roundoff<float>});

    clkit::save_picture(sample, [&] {
        return clkit::paint(picture.width, picture.height, [&](std::size_t i) {
            const float* red = &restored[i / picture.width * width + i % picture.width];
            return clkit::Colour{(red[0] + 128) / 255, (red[plane] + 128) / 255, (red[2 * plane] + 128) / 255};
        });
    });
}

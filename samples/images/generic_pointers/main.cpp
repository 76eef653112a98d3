#include <clkit/picture.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

// For each channel, the level that at least 5 of the 9 reach, found bit by bit.
std::array<cl_uchar, 4> median_at(const clkit::Picture& picture, std::ptrdiff_t x, std::ptrdiff_t y) {
    std::array<cl_uchar, 4> median{};
    std::array<std::array<cl_uchar, 4>, 9> around{};
    for (int i = 0; i < 9; ++i) {
        for (int c = 0; c < 4; ++c) around[i][c] = picture.at(x + i % 3 - 1, y + i / 3 - 1, c);
    }
    for (int bit = 128; bit > 0; bit /= 2) {
        std::array<cl_uchar, 4> reaching{};
        for (const auto& pixel : around) {
            for (int c = 0; c < 4; ++c) reaching[c] += pixel[c] >= static_cast<cl_uchar>(median[c] + bit);
        }
        for (int c = 0; c < 4; ++c) median[c] += reaching[c] >= 5 ? bit : 0;
    }
    return median;
}

}  // namespace

void run(clkit::Sample& sample) {
    auto picture = clkit::input_picture(sample, 256);
    const std::size_t width = picture.width, height = picture.height;
    for (std::size_t speck = 0; !sample.input_path() && speck <= picture.pixels() / 16; ++speck) {
        std::fill_n(&picture.rgba[4 * sample.generator.next<std::size_t>(0, picture.pixels() - 1)], 3, speck % 2 * 255);
    }
    const cl::Buffer in = sample.upload(picture.rgba), out = sample.output<cl_uchar4>(picture.pixels());

    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::LocalSpaceArg, cl_int, cl_int> median(sample.build(kernels::median),
                                                                                        "median");
    const auto edge = static_cast<std::size_t>(std::sqrt(sample.group_size(median.getKernel(), 256)));
    const cl::EnqueueArgs tiles(sample.queue, {clkit::round_up(width, edge), clkit::round_up(height, edge)},
                                {edge, edge});
    sample.time("median", clkit::items(picture.pixels(), "pixel"),
                [&] { median(tiles, in, out, cl::Local(edge * edge * sizeof(cl_uchar4)), width, height); });

    const auto result = sample.read<cl_uchar>(out);
    clkit::save_picture(sample, [&] {
        const auto shown = [&](std::size_t i) { return i / 4 % width < width / 2 ? picture.rgba[i] : result[i]; };
        return clkit::Picture{width, height, clkit::tabulate(result.size(), shown)};
    });
    const auto medians =
        clkit::tabulate(picture.pixels(), [&](std::size_t i) { return median_at(picture, i % width, i / width); });
    sample.verify(result, [&](std::size_t i) { return medians[i / 4][i % 4]; });
}

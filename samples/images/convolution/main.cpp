#include <clkit/filters.hpp>
#include <clkit/sample.hpp>
#include <clkit/text.hpp>

#include "kernels.hpp"

namespace {

using Weights = std::vector<float>;

// Sobel's filters of every size are 3 weights, averaged with their neighbours until there are enough.
Weights widened(Weights weights, std::size_t taps) {
    while (weights.size() < taps) {
        weights.push_back(0);
        for (std::size_t i = weights.size(); i-- > 0;) weights[i] = (weights[i] + (i > 0 ? weights[i - 1] : 0)) / 2;
    }
    return weights;
}

// A row and a column, whose product is the filter.
std::pair<Weights, Weights> factors_of(const std::string& filter, std::size_t taps) {
    const Weights bell = clkit::gaussian_weights(taps / 4.0, taps / 2), flat(taps, 1.0F / taps);
    if (filter == "gaussian") return {bell, bell};
    if (filter == "box") return {flat, flat};
    if (filter == "sobel") return {widened({-0.5, 0, 0.5}, taps), widened({0.25, 0.5, 0.25}, taps)};
    throw clkit::UsageError("--filter {}: the filters are gaussian, box and sobel", clkit::printable(filter));
}

}  // namespace

void run(clkit::Sample& sample) {
    const std::string filter = clkit::lower(clkit::trim(sample.text_option("filter").value_or("gaussian")));
    const std::size_t taps = 2 * sample.option("radius", 2, 1, 8) + 1;
    const auto [across, down] = factors_of(filter, taps);
    const auto picture = clkit::input_picture(sample, 192);
    const std::size_t width = picture.width, height = picture.height, n = picture.rgba.size();
    sample.require_room<float>({n, n, n});

    Weights product;
    for (std::size_t i = 0; i < taps * taps; ++i) product.push_back(across[i % taps] * down[i / taps]);
    const cl::Buffer full = sample.upload(product), row = sample.upload(across), column = sample.upload(down);
    const cl::Buffer in = sample.upload(Weights(picture.rgba.begin(), picture.rgba.end()));
    const cl::Buffer between = sample.output<float>(n), out = sample.output<float>(n);
    const auto expected = clkit::filter_picture(picture, across, down);

    const std::size_t edge = sample.info.max_group_size >= 256 ? 16 : 8;
    const cl::EnqueueArgs range(sample.queue, {clkit::round_up(width, edge), clkit::round_up(height, edge)},
                                {edge, edge});
    const auto program_for = [&](std::size_t columns, std::size_t rows) {
        return sample.build(kernels::convolve, fmt::format("-DACROSS={} -DDOWN={} -DEDGE={}", columns, rows, edge));
    };
    const cl::Program square = program_for(taps, taps), wide = program_for(taps, 1), tall = program_for(1, taps);

    sample.for_each_variant([&](const std::string& variant) {
        using Pass = cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_int, cl_int>;
        const char* name = variant.starts_with("tiled") ? "tiled" : "direct";
        Pass whole(square, name), along_rows(wide, name), along_columns(tall, name);
        sample.time(variant, clkit::items(picture.pixels(), "pixel"), [&] {
            if (variant.ends_with("full")) {
                whole(range, in, out, full, width, height);
            } else {
                along_rows(range, in, between, row, width, height);
                along_columns(range, between, out, column, width, height);
            }
        });

        const auto result = sample.read<float>(out);
        clkit::save_picture(sample, [&] {
            if (filter != "sobel") return clkit::rounded_picture(width, height, result);
            return clkit::paint(width, height,
                                [&](std::size_t i) { return clkit::signed_colour_map(result[4 * i + 1] / 16); });
        });
        // No partial sum exceeds 255, and each weight costs one rounding on the device and at most one on the host.
        sample.verify(result, expected, clkit::Within{255 * 2 * (taps * taps + 2) * clkit::roundoff<float>});
    });
}

#include <clkit/filters.hpp>
#include <clkit/images.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

// Otsu's method: the threshold with the most variance between the dark levels and the light ones.
std::size_t otsu_threshold(const std::vector<cl_uchar>& levels) {
    std::array<double, 256> counts{};
    double total = 0;
    for (const cl_uchar level : levels) {
        ++counts[level];
        total += level;
    }
    std::size_t best = 128;
    double dark = 0, dark_total = 0, most = 0;
    for (std::size_t level = 0; level < 255; ++level) {
        dark += counts[level];
        dark_total += level * counts[level];
        const double light = levels.size() - dark;
        if (dark == 0 || light == 0) continue;
        const double variance = dark * light * std::pow((total - dark_total) / light - dark_total / dark, 2);
        if (variance > most) best = level + 1;
        most = std::max(most, variance);
    }
    return best;
}

}  // namespace

void run(clkit::Sample& sample) {
    const auto picture = clkit::input_picture(sample);
    const auto grey = clkit::grey_levels(picture);
    const std::size_t threshold = sample.option("threshold", otsu_threshold(grey), 0, 255);
    sample.note("threshold: {}", threshold);

    // Fewer formats can be read and written by one kernel than by two. This is among those that always can.
    const cl::Image2D image =
        clkit::output_image(sample, picture.width, picture.height, {CL_RGBA, CL_UNSIGNED_INT8}, CL_MEM_READ_WRITE);
    const auto restore = [&] {
        sample.queue.enqueueWriteImage(image, CL_TRUE, std::array<std::size_t, 3>{}, clkit::whole_region(image), 0, 0,
                                       picture.rgba.data());
    };

    cl::KernelFunctor<cl::Image2D, cl_uint> binarize(sample.build(kernels::binarize), "binarize");
    const cl::EnqueueArgs each_pixel(sample.queue, cl::NDRange(picture.width, picture.height));
    sample.time(
        "binarize", clkit::items(picture.pixels(), "pixel"), [&] { binarize(each_pixel, image, threshold); }, restore);

    clkit::verify_picture(sample, clkit::download_picture(sample, image), [&](std::size_t i) {
        return i % 4 == 3 ? picture.rgba[i] : grey[i / 4] >= threshold ? 255 : 0;
    });
}

#include <clkit/images.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

constexpr cl_channel_order depth_order = 0x10BD;  // CL_DEPTH, which the headers of OpenCL 1.2 may lack

struct DepthMap {
    std::size_t width, height;
    std::vector<float> depths;  // from 0, at the eye, to 1
};

// A spiral of balls that winds away towards a wall.
DepthMap spiral(std::size_t width, std::size_t height) {
    DepthMap map{width, height, std::vector<float>(width * height, 0.95F)};
    for (int ball = 0; ball < 60; ++ball) {
        const double scale = std::pow(0.96, ball), radius = 0.12 * scale, depth = 1.1 - scale;
        const double x = 0.47 + 0.39 * scale * std::cos(0.55 * ball), y = 0.47 + 0.39 * scale * std::sin(0.55 * ball);
        for (std::size_t row = (y - radius) * height; row < (y + radius) * height; ++row) {
            for (std::size_t column = (x - radius) * width; column < (x + radius) * width; ++column) {
                const double across = (column + 0.5) / width - x, down = (row + 0.5) / height - y;
                const double bulge = radius * radius - across * across - down * down;
                float& nearest = map.depths[row * width + column];
                if (bulge > 0) nearest = std::min<float>(nearest, depth + 0.15 - 2 * std::sqrt(bulge));
            }
        }
    }
    return map;
}

DepthMap depth_map(const clkit::Sample& sample) {
    if (const auto path = clkit::picture_path(sample)) {
        const auto picture = clkit::read_picture(*path);
        const auto grey = clkit::grey_levels(picture);
        return {picture.width, picture.height,
                clkit::tabulate(grey.size(), [&](std::size_t i) { return grey[i] / 255.0F; })};
    }
    const auto [width, height] = clkit::picture_size(sample, 512);
    clkit::require_image_room(sample, width, height);
    return spiral(width, height);
}

}  // namespace

void run(clkit::Sample& sample) {
    const float limit = sample.option("far", 75, 0, 100) / 100.0F;
    auto [width, height, depths] = depth_map(sample);

    const cl::ImageFormat format(depth_order, CL_FLOAT);
    const cl::Image2D out = clkit::output_image(sample, width, height, format);
    const cl::Image2D in(sample.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, format, width, height, 0,
                         depths.data());

    cl::KernelFunctor<cl::Image2D, cl::Image2D, float> clip(sample.build(kernels::clip), "clip");
    const cl::EnqueueArgs each_pixel(sample.queue, cl::NDRange(width, height));
    sample.time(
        "clip", clkit::items(depths.size(), "pixel"), [&] { clip(each_pixel, in, out, limit); },
        [&] { clkit::poison_image(sample, out); });

    const auto result = clkit::read_image<float>(sample, out);
    clkit::save_picture(sample, [&] {
        return clkit::paint(width, height, [&](std::size_t i) { return clkit::colour_map(1 - result[i]); });
    });
    sample.verify(result, [&](std::size_t i) { return depths[i] > limit ? 1 : depths[i]; });
}

#include <clkit/filters.hpp>
#include <clkit/images.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

constexpr float cosine = 0.6F, sine = 0.3F;  // a turn of 27 degrees, magnified 1.5 times

std::array<float, 4> rotated(const clkit::Picture& picture, std::size_t i) {
    const double middle_x = (picture.width - 1) / 2.0, middle_y = (picture.height - 1) / 2.0;
    const std::size_t row = i / picture.width;
    const double across = i % picture.width - middle_x, down = row - middle_y;
    const double x = middle_x + cosine * across - sine * down, y = middle_y + sine * across + cosine * down;
    const double left = std::floor(x), top = std::floor(y);
    std::array<float, 4> pixel{};
    for (int corner = 0; corner < 4; ++corner) {
        const int right = corner % 2, below = corner / 2;
        const double weight = (1 - std::abs(left + right - x)) * (1 - std::abs(top + below - y));
        for (int c = 0; c < 4; ++c) pixel[c] += weight * picture.at(left + right, top + below, c);
    }
    return pixel;
}

// 16 x 16 x 16 colours that move green to red, blue to green and red to blue. That is linear, so blending is exact.
cl::Image3D colour_cube(const cl::Context& context) {
    std::vector<cl_uchar> colours;
    for (int i = 0; i < 16 * 16 * 16; ++i) {
        for (const int step : {i / 16 % 16, i / 256, i % 16, 15}) colours.push_back(17 * step);
    }
    return {context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, clkit::rgba8, 16, 16, 16, 0, 0, colours.data()};
}

}  // namespace

void run(clkit::Sample& sample) {
    const auto picture = clkit::input_picture(sample, 256);
    const std::size_t width = picture.width, height = picture.height;
    const cl::Image2D in = clkit::upload_image(sample, picture), out = clkit::output_image(sample, width, height);
    const cl::Program program = sample.build(kernels::sampling);

    sample.for_each_variant([&](const std::string& variant) {
        const auto result_of = [&]<typename... More>(const char* name, const More&... more) {
            cl::KernelFunctor<cl::Image2D, cl::Image2D, More...> kernel(program, name);
            const cl::EnqueueArgs each_pixel(sample.queue, cl::NDRange(width, height));
            sample.time(
                variant, clkit::items(picture.pixels(), "pixel"), [&] { kernel(each_pixel, in, out, more...); },
                [&] { clkit::poison_image(sample, out); });
            return clkit::download_picture(sample, out);
        };

        // OpenCL sets no precision for blending. Hardware keeps 8 bits of each coordinate's fraction, which can miss by
        // 1/256 of the step between neighbours, and may round each blend to a level.
        if (variant == "copy") {
            clkit::verify_picture(sample, result_of("copy"), picture.rgba);
        } else if (variant == "cube") {
            const auto expected = [&](std::size_t i) {
                return picture.rgba[i % 4 == 3 ? i : i / 4 * 4 + (i % 4 + 1) % 3];
            };
            clkit::verify_picture(sample, result_of("look_up", colour_cube(sample.context)), expected,
                                  clkit::Within{1});
        } else {
            const auto pixels = clkit::tabulate(picture.pixels(), [&](std::size_t i) { return rotated(picture, i); });
            const double misplaced = 2.0 / 256 + 4 * clkit::roundoff<float> * (width + height);
            clkit::verify_picture(
                sample, result_of("turn", cosine, sine), [&](std::size_t i) { return pixels[i / 4][i % 4]; },
                clkit::Within{255 * misplaced + 1});
        }
    });
}

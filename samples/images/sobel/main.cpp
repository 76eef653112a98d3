#include <clkit/filters.hpp>
#include <clkit/images.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto picture = clkit::input_picture(sample, 256);
    const std::size_t width = picture.width, height = picture.height;
    const cl::EnqueueArgs each_pixel(sample.queue, cl::NDRange(width, height));
    const auto work = clkit::items(picture.pixels(), "pixel");

    constexpr float difference[] = {-1, 0, 1}, smoothing[] = {1, 2, 1};
    const auto across = clkit::filter_picture(picture, difference, smoothing);
    const auto down = clkit::filter_picture(picture, smoothing, difference);
    const auto expected = [&](std::size_t i) {
        return i % 4 == 3 ? 255 : std::min(std::sqrt(across[i] * across[i] + down[i] * down[i]), 255.0F);
    };

    sample.for_each_variant([&](const std::string& variant) {
        if (variant == "buffer") {
            const cl::Buffer in = sample.upload(picture.rgba), out = sample.output<cl_uchar4>(picture.pixels());
            cl::KernelFunctor<cl::Buffer, cl::Buffer> sobel(sample.build(kernels::sobel), "on_buffer");
            sample.time(variant, work, [&] { sobel(each_pixel, in, out); });
            clkit::verify_picture(sample, {width, height, sample.read<cl_uchar>(out)}, expected, clkit::byte_rounding);
        } else {
            sample.require(clkit::Feature::images);
            const cl::Image2D in = clkit::upload_image(sample, picture),
                              out = clkit::output_image(sample, width, height);
            cl::KernelFunctor<cl::Image2D, cl::Image2D> sobel(sample.build(kernels::sobel, "-DIMAGES"), "on_image");
            sample.time(variant, work, [&] { sobel(each_pixel, in, out); }, [&] { clkit::poison_image(sample, out); });
            clkit::verify_picture(sample, clkit::download_picture(sample, out), expected, clkit::image_rounding);
        }
    });
}

#include <clkit/filters.hpp>
#include <clkit/images.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const std::size_t radius = sample.option("radius", 3, 1, 8);
    const float amount = sample.option("amount", 200, 0, 500) / 100.0F;
    const auto picture = clkit::input_picture(sample, 256);
    const std::size_t width = picture.width, height = picture.height;
    clkit::require_image_room(sample, width, height, sizeof(cl_float4));

    const auto bell = clkit::gaussian_weights(radius / 2.0, radius);
    const cl::Buffer weights = sample.upload(bell);
    const cl::Image2D in = clkit::upload_image(sample, picture), out = clkit::output_image(sample, width, height);
    // One kernel writes this image and the next reads it. In bytes it would lose the very detail that is wanted.
    const cl::Image2D between = clkit::output_image(sample, width, height, {CL_RGBA, CL_FLOAT}, CL_MEM_READ_WRITE);

    const cl::Program program = sample.build(kernels::sharpen);
    cl::KernelFunctor<cl::Image2D, cl::Image2D, cl::Buffer, cl_int> blur_rows(program, "blur_rows");
    cl::KernelFunctor<cl::Image2D, cl::Image2D, cl::Image2D, cl::Buffer, cl_int, float> sharpen(program, "sharpen");
    const cl::EnqueueArgs each_pixel(sample.queue, cl::NDRange(width, height));
    const auto launch = [&] {
        blur_rows(each_pixel, in, between, weights, radius);
        sharpen(each_pixel, in, between, out, weights, radius, amount);
    };
    sample.time("sharpen", clkit::items(picture.pixels(), "pixel"), launch, [&] {
        clkit::poison_image(sample, between);
        clkit::poison_image(sample, out);
    });

    const auto blurred = clkit::filter_picture(picture, bell, bell);
    const auto expected = [&](std::size_t i) {
        const float detail = i % 4 == 3 ? 0 : picture.rgba[i] - blurred[i];
        return std::clamp(picture.rgba[i] + amount * detail, 0.0F, 255.0F);
    };
    clkit::verify_picture(sample, clkit::download_picture(sample, out), expected, clkit::image_rounding);
}

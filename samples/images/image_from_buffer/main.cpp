#include <clkit/filters.hpp>
#include <clkit/images.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

// No pixel is copied: the image is another view of the buffer's memory.
cl::Image2D image_over(const cl::Context& context, const cl::Buffer& buffer, std::size_t width, std::size_t height,
                       std::size_t pitch) {
    cl_image_desc description{.image_type = CL_MEM_OBJECT_IMAGE2D,
                              .image_width = width,
                              .image_height = height,
                              .image_row_pitch = pitch * sizeof(cl_uchar4)};
    description.buffer = buffer();
    cl_int status = CL_SUCCESS;
    cl_mem image = clCreateImage(context(), CL_MEM_READ_ONLY, &clkit::rgba8, &description, nullptr, &status);
    if (status != CL_SUCCESS) throw cl::Error(status, "clCreateImage");
    return cl::Image2D(image);
}

}  // namespace

void run(clkit::Sample& sample) {
    const auto picture = clkit::input_picture(sample);
    const std::size_t width = picture.width, height = picture.height;
    const cl::Image2D out = clkit::output_image(sample, width, height);

    // Each row of an image must start at a multiple of so many pixels.
    cl_uint alignment = 0;
    sample.device.getInfo(CL_DEVICE_IMAGE_PITCH_ALIGNMENT_KHR, &alignment);
    const std::size_t pitch = clkit::round_up(width, std::max(alignment, 1U));
    sample.note("rows of {} pixels lie {} apart", width, pitch);
    sample.require_room<cl_uchar4>({pitch * height, picture.pixels(), picture.pixels()});

    const cl::Buffer in = sample.upload(picture.rgba);
    const cl::Buffer as_buffer(sample.context, CL_MEM_READ_WRITE, pitch * height * sizeof(cl_uchar4));
    const cl::Image2D as_image = image_over(sample.context, as_buffer, width, height, pitch);

    const cl::Program program = sample.build(kernels::effects);
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint> sepia(program, "sepia");
    cl::KernelFunctor<cl::Image2D, cl::Image2D> mirror(program, "mirror");
    const cl::EnqueueArgs each_pixel(sample.queue, cl::NDRange(width, height));
    const auto launch = [&] {
        sepia(each_pixel, in, as_buffer, pitch);
        mirror(each_pixel, as_image, out);
    };
    sample.time("sepia, mirror", clkit::items(picture.pixels(), "pixel"), launch, [&] {
        clkit::poison_image(sample, as_image);
        clkit::poison_image(sample, out);
    });

    const auto expected = [&](std::size_t i) {
        const std::size_t x = i / 4 % width;
        const cl_uchar* source = &picture.rgba[4 * (i / 4 - x + (width - 1 - x))];
        const double grey = 0.299 * source[0] + 0.587 * source[1] + 0.114 * source[2];
        return i % 4 == 3 ? source[3] : std::min(grey * (1.25 - 0.25 * (i % 4)), 255.0);
    };
    clkit::verify_picture(sample, clkit::download_picture(sample, out), expected, clkit::byte_rounding);
}

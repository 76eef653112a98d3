#pragma once

#include <clkit/picture.hpp>
#include <clkit/target.hpp>

#include <vector>

// cl::Image objects for samples, which say LINK clkit::pictures and REQUIRES images.
namespace clkit {

// A kernel's read_imagef turns these bytes into floats from 0 to 1, and write_imagef turns them back.
inline const cl::ImageFormat rgba8(CL_RGBA, CL_UNORM_INT8);

// Throws a UsageError that names the limit if the device's 2D images cannot be so large.
void require_image_room(const Target& target, std::size_t width, std::size_t height, std::size_t pixel_size = 4);

// Throws Unsupported unless the device lists the format for images with these flags.
void require_format(const Target& target, const cl::ImageFormat& format, cl_mem_flags flags,
                    cl_mem_object_type type = CL_MEM_OBJECT_IMAGE2D);

// A read-only image that holds the picture.
cl::Image2D upload_image(Target& target, const Picture& picture);

// An image for results, poisoned. Sample::time does not know it: call poison_image in that function's `reset`.
cl::Image2D output_image(Target& target, std::size_t width, std::size_t height, const cl::ImageFormat& format = rgba8,
                         cl_mem_flags flags = CL_MEM_WRITE_ONLY);
void poison_image(Target& target, const cl::Image& image);

// The width, height and depth of a 2D or 3D image.
std::array<std::size_t, 3> whole_region(const cl::Image& image);

// Every channel of every pixel. T is the type of one channel.
template <typename T>
std::vector<T> read_image(Target& target, const cl::Image& image) {
    const auto region = whole_region(image);
    std::vector<T> values(region[0] * region[1] * region[2] * image.getImageInfo<CL_IMAGE_ELEMENT_SIZE>() / sizeof(T));
    target.queue.enqueueReadImage(image, CL_TRUE, std::array<std::size_t, 3>{}, region, 0, 0, values.data());
    return values;
}

// The contents of an rgba8 image.
Picture download_picture(Target& target, const cl::Image2D& image);

}  // namespace clkit

#include <clkit/guarded_buffer.hpp>
#include <clkit/images.hpp>
#include <clkit/timing.hpp>

namespace clkit {
namespace {

void write_image(Target& target, const cl::Image& image, const void* pixels) {
    target.queue.enqueueWriteImage(image, CL_TRUE, std::array<std::size_t, 3>{}, whole_region(image), 0, 0, pixels);
}

}  // namespace

void require_image_room(const Target& target, std::size_t width, std::size_t height, std::size_t pixel_size) {
    if (width > target.info.max_image_width || height > target.info.max_image_height) {
        throw UsageError("this size needs an image of {} x {}, and the device's limit is {} x {}", width, height,
                         target.info.max_image_width, target.info.max_image_height);
    }
    target.require_room<cl_uchar>({std::uint64_t{width} * height * pixel_size});
}

void require_format(const Target& target, const cl::ImageFormat& format, cl_mem_flags flags, cl_mem_object_type type) {
    std::vector<cl::ImageFormat> listed;
    target.context.getSupportedImageFormats(flags, type, &listed);
    for (const auto& other : listed) {
        if (other.image_channel_order == format.image_channel_order &&
            other.image_channel_data_type == format.image_channel_data_type) {
            return;
        }
    }
    throw Unsupported("this device does not advertise images with channel order {:#X} and data type {:#X}",
                      format.image_channel_order, format.image_channel_data_type);
}

std::array<std::size_t, 3> whole_region(const cl::Image& image) {
    return {image.getImageInfo<CL_IMAGE_WIDTH>(), image.getImageInfo<CL_IMAGE_HEIGHT>(),
            std::max<std::size_t>(1, image.getImageInfo<CL_IMAGE_DEPTH>())};
}

cl::Image2D upload_image(Target& target, const Picture& picture) {
    require_image_room(target, picture.width, picture.height);
    const Stopwatch stopwatch;
    cl::Image2D image(target.context, CL_MEM_READ_ONLY, rgba8, picture.width, picture.height);
    write_image(target, image, picture.rgba.data());
    target.upload_seconds += stopwatch.seconds();
    return image;
}

cl::Image2D output_image(Target& target, std::size_t width, std::size_t height, const cl::ImageFormat& format,
                         cl_mem_flags flags) {
    require_image_room(target, width, height);
    require_format(target, format, flags);
    cl::Image2D image(target.context, flags, format, width, height);
    poison_image(target, image);
    return image;
}

void poison_image(Target& target, const cl::Image& image) {
    const auto [width, height, depth] = whole_region(image);
    std::vector<char> bytes(width * height * depth * image.getImageInfo<CL_IMAGE_ELEMENT_SIZE>());
    poison(bytes.data(), bytes.size());
    write_image(target, image, bytes.data());
}

Picture download_picture(Target& target, const cl::Image2D& image) {
    const auto region = whole_region(image);
    return {region[0], region[1], read_image<std::uint8_t>(target, image)};
}

}  // namespace clkit

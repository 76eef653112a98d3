#include "checks/images/picture.hpp"

#include <algorithm>

namespace clkit::checks {
namespace {

constexpr Shape all_shapes[] = {
    {"1d", CL_MEM_OBJECT_IMAGE1D, "image1d_t", 1},
    {"1d_buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER, "image1d_buffer_t", 1},
    {"1d_array", CL_MEM_OBJECT_IMAGE1D_ARRAY, "image1d_array_t", 1, true},
    {"2d", CL_MEM_OBJECT_IMAGE2D, "image2d_t", 2},
    {"2d_array", CL_MEM_OBJECT_IMAGE2D_ARRAY, "image2d_array_t", 2, true},
    {"3d", CL_MEM_OBJECT_IMAGE3D, "image3d_t", 3},
    {"2d_depth", CL_MEM_OBJECT_IMAGE2D, "image2d_depth_t", 2, false, true},
    {"2d_array_depth", CL_MEM_OBJECT_IMAGE2D_ARRAY, "image2d_array_depth_t", 2, true, true}};

Bytes random_pixels(Run& run, const Format& format, std::size_t size) {
    Bytes bytes = random_bytes(run, size);
    const Type& stored = *format.type->stored;
    for (std::size_t at = 0; stored.is_real() && at < size; at += stored.size) {
        stored.store(&bytes[at], stored.encode(run.random.next(0.01F, 1.F) * (bytes[at] % 4 == 0 ? -1 : 1)));
    }
    // The ends of an integer's range must convert exactly.
    const Bits ends[] = {0, stored.mask(), stored.top_bit(), stored.top_bit() - 1};
    for (std::size_t i = 0; !stored.is_real() && i < std::size(ends) && (i + 1) * stored.size <= size; ++i) {
        stored.store(&bytes[i * stored.size], ends[i]);
    }
    return bytes;
}

}  // namespace

std::span<const Shape> shapes() { return all_shapes; }

const Shape& shape_named(std::string_view name) { return *std::ranges::find(all_shapes, name, &Shape::name); }

Needs Shape::needs() const {
    Needs needed{{Feature::images}};
    if (is_depth) needed.features.push_back(Feature::depth_images);
    if (dimensions == 1 || is_array || is_depth) needed.features.push_back(Feature::opencl_1_2);
    return needed;
}

std::vector<Format> listed_formats(Run& run, const Shape& shape, cl_mem_flags access,
                                   const std::function<bool(const Format&)>& wanted) {
    std::vector<cl::ImageFormat> codes;
    run.context.getSupportedImageFormats(access, shape.code, &codes);
    std::vector<Format> formats;
    for (const cl_image_format& code : codes) {
        const auto format = find_format(code);
        if (format && (format->order->name == "DEPTH") == shape.is_depth && wanted(*format)) formats.push_back(*format);
    }
    if (formats.empty()) run.unsupported("such an image format");
    return formats;
}

std::vector<Format> formats_of_each_size(Run& run, const Shape& shape) {
    std::vector<std::size_t> sizes;
    return listed_formats(run, shape, CL_MEM_READ_WRITE, [&](const Format& format) {
        // A driver need not keep the unused bits of a pixel, nor both codes for -1.
        const bool is_plain = !format.type->is_packed() && !format.order->channels.contains('x') &&
                              !format.type->name.starts_with("snorm");
        if (!is_plain || std::ranges::count(sizes, format.pixel_size()) > 0) return false;
        sizes.push_back(format.pixel_size());
        return true;
    });
}

Layout Layout::of(std::size_t pixel_size, const Extent& extent, std::size_t padding) {
    const std::size_t row = (extent[0] + padding) * pixel_size;
    return {pixel_size, row, row * (extent[1] + padding)};
}

void copy_region(unsigned char* to, const Layout& to_layout, const unsigned char* from, const Layout& from_layout,
                 const Extent& region) {
    for (std::size_t z = 0; z < region[2]; ++z) {
        for (std::size_t y = 0; y < region[1]; ++y) {
            std::memcpy(to + to_layout.offset({0, y, z}), from + from_layout.offset({0, y, z}),
                        region[0] * to_layout.pixel_size);
        }
    }
}

Extent position_of(std::size_t index, const Extent& extent) {
    return {index % extent[0], index / extent[0] % extent[1], index / extent[0] / extent[1]};
}

cl::Image2D create_image(Run& run, const Shape& shape, const Format& format, const Extent& extent, cl_mem_flags flags,
                         void* host_memory, const Layout& pitches, const cl::Buffer& buffer) {
    const cl_image_format code = format.code();
    cl_image_desc description{};
    description.image_type = shape.code;
    description.image_width = extent[0];
    if (shape.dimensions > 1) description.image_height = extent[1];
    if (shape.dimensions > 2) description.image_depth = extent[2];
    if (shape.is_array) description.image_array_size = extent[shape.dimensions];
    description.image_row_pitch = pitches.row_pitch;
    description.image_slice_pitch = pitches.slice_pitch_for(shape);
    description.buffer = buffer();

    cl_int status = CL_SUCCESS;
    cl_mem image = nullptr;
    if (run.offers(Feature::opencl_1_2)) {
        image = clCreateImage(run.context(), flags, &code, &description, host_memory, &status);
    } else if (shape.dimensions == 2) {
        image =
            clCreateImage2D(run.context(), flags, &code, extent[0], extent[1], pitches.row_pitch, host_memory, &status);
    } else {
        image = clCreateImage3D(run.context(), flags, &code, extent[0], extent[1], extent[2], pitches.row_pitch,
                                pitches.slice_pitch, host_memory, &status);
    }
    succeed("clCreateImage", status);
    return cl::Image2D(image);
}

Picture::Picture(Run& run, const Shape& of_shape, const Format& of_format, cl_mem_flags access, const Extent& of_extent)
    : shape(of_shape),
      format(of_format),
      extent(of_extent[0] > 0 ? of_extent : shape.small_extent()),
      layout(Layout::of(format.pixel_size(), extent)),
      bytes(random_pixels(run, format, layout.size(extent))) {
    run.step(fmt::format("a {} x {} x {} image of {}", extent[0], extent[1], extent[2], format.name()));
    if (shape.is_buffer()) {
        buffer = buffer_of(run, bytes);
        image = create_image(run, shape, format, extent, access, nullptr, {}, buffer);
    } else {
        image = create_image(run, shape, format, extent, access | CL_MEM_COPY_HOST_PTR, bytes.data());
    }
}

Bytes Picture::download(Run& run) const {
    Bytes held(bytes.size());
    poison(held.data(), held.size());
    run.queue.enqueueReadImage(image, CL_TRUE, Extent{}, extent, 0, 0, held.data());
    return held;
}

void Picture::expect_on_device(Run& run) const { expect_bytes(run, "the image's bytes", download(run), bytes); }

void Picture::expect_colours(Run& run, const std::function<std::optional<Colour>(const Extent&)>& colour_at,
                             bool may_truncate) const {
    const Bytes held = download(run);
    for (std::size_t i = 0; i < pixel_count(); ++i) {
        const Extent position = position_of(i, extent);
        const unsigned char& pixel = held[layout.offset(position)];
        const auto wanted = colour_at(position);
        const std::string difference =
            wanted ? format.difference(&pixel, *wanted, may_truncate || run.info.embedded_profile)
            : format.decode(&pixel) == colour(position) ? ""
                                                        : "another colour";
        if (difference.empty()) continue;
        const Colour c = wanted.value_or(colour(position));
        run.fail_at(pixel,
                    fmt::format("pixel ({}, {}, {}) {} ({}, {}, {}, {})", position[0], position[1], position[2],
                                wanted ? "stores" : "keeps", c[0], c[1], c[2], c[3]),
                    difference);
    }
}

}  // namespace clkit::checks

#pragma once

// An image on the device, beside what it must hold.

#include "checks/api.hpp"
#include "checks/images/formats.hpp"

namespace clkit::checks {

// As the host calls count: an array's layers come after its last dimension.
using Extent = std::array<std::size_t, 3>;

struct Shape {
    std::string_view name;  // in ids
    cl_mem_object_type code;
    std::string_view type_in_kernel;
    unsigned dimensions;
    bool is_array = false;
    bool is_depth = false;

    [[nodiscard]] bool is_buffer() const { return code == CL_MEM_OBJECT_IMAGE1D_BUFFER; }
    [[nodiscard]] unsigned coordinates() const { return dimensions + (is_array ? 1 : 0); }
    [[nodiscard]] Needs needs() const;
    [[nodiscard]] std::string id(std::string_view rest) const { return fmt::format("images/{}/{}", name, rest); }

    // Small, and different and odd in every direction.
    [[nodiscard]] Extent small_extent() const { return {11, coordinates() > 1 ? 7U : 1U, coordinates() > 2 ? 5U : 1U}; }
};

std::span<const Shape> shapes();
const Shape& shape_named(std::string_view name);

// The formats that the driver lists for `access` and that `wanted` accepts. The check is unsupported if there are none.
std::vector<Format> listed_formats(Run& run, const Shape& shape, cl_mem_flags access,
                                   const std::function<bool(const Format&)>& wanted);

// One listed format for each size of pixel.
std::vector<Format> formats_of_each_size(Run& run, const Shape& shape);

// Pixels in memory.
struct Layout {
    std::size_t pixel_size, row_pitch, slice_pitch;

    // With `padding` pixels after each row, and as many rows after each slice.
    static Layout of(std::size_t pixel_size, const Extent& extent, std::size_t padding = 0);

    [[nodiscard]] std::size_t offset(const Extent& at) const {
        return at[0] * pixel_size + at[1] * row_pitch + at[2] * slice_pitch;
    }
    [[nodiscard]] std::size_t size(const Extent& extent) const { return slice_pitch * extent[2]; }

    // The pitches as the host calls want them. The layers of a 1D array are slices to those.
    [[nodiscard]] std::size_t slice_pitch_for(const Shape& shape) const {
        return shape.coordinates() == 3 ? slice_pitch : shape.is_array ? row_pitch : 0;
    }
};

void copy_region(unsigned char* to, const Layout& to_layout, const unsigned char* from, const Layout& from_layout,
                 const Extent& region);

Extent position_of(std::size_t index, const Extent& extent);

// `pitches` and `host_memory` are for CL_MEM_USE_HOST_PTR and CL_MEM_COPY_HOST_PTR.
cl::Image2D create_image(Run& run, const Shape& shape, const Format& format, const Extent& extent, cl_mem_flags flags,
                         void* host_memory = nullptr, const Layout& pitches = {}, const cl::Buffer& buffer = {});

struct Picture {
    // With random pixels. Real channels are normal numbers of magnitude below 1.
    Picture(Run& run, const Shape& of_shape, const Format& of_format, cl_mem_flags access = CL_MEM_READ_WRITE,
            const Extent& of_extent = {});

    const Shape& shape;
    Format format;
    Extent extent;
    Layout layout;
    Bytes bytes;
    cl::Buffer buffer;  // behind a 1D image buffer
    cl::Image2D image;  // of any shape: the bindings have no handle that is just an image

    [[nodiscard]] std::size_t pixel_count() const { return extent[0] * extent[1] * extent[2]; }
    [[nodiscard]] unsigned char* at(const Extent& position) { return &bytes[layout.offset(position)]; }
    [[nodiscard]] Colour colour(const Extent& position) const { return format.decode(&bytes[layout.offset(position)]); }

    [[nodiscard]] Bytes download(Run& run) const;
    void expect_on_device(Run& run) const;

    // The device must hold `colour_at` wherever that gives one, and `bytes` elsewhere.
    void expect_colours(Run& run, const std::function<std::optional<Colour>(const Extent&)>& colour_at,
                        bool may_truncate = false) const;
};

}  // namespace clkit::checks

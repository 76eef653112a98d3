// Images in kernels: reading and writing every listed format, sampling, and the query functions.

#include <algorithm>
#include <cmath>

#include "checks/images/sampling.hpp"

namespace clkit::checks {
namespace {

// The `way` of the kernel that reads.
enum Way : cl_int { at_real_point, at_whole_point, without_sampler };

cl_int kind_of(const Picture& picture) {
    const Type& colour = picture.format.type->in_kernel();
    return colour.is_real() ? 0 : colour.is_signed ? 1 : 2;
}

std::string kernel_name(std::string_view pattern, const Shape& shape) {
    return fmt::format("{}_{}", pattern, shape.name);
}

// Fills in a pattern of images.cl. Many checks share a kernel, so it guards against being there twice.
std::string kernel_code(std::string_view pattern, const Shape& shape) {
    const std::string name = kernel_name(pattern, shape);
    constexpr const char* coordinates[] = {"", "x", "xy", "xyzw"};
    const std::pair<std::string_view, std::string> words[] = {{"NAME", name},
                                                              {"IMAGE", std::string(shape.type_in_kernel)},
                                                              {"XYZ", coordinates[shape.coordinates()]},
                                                              {"TAKES_SAMPLER", shape.is_buffer() ? "0" : "1"},
                                                              {"HAS_INTEGERS", shape.is_depth ? "0" : "1"},
                                                              {"DIMENSIONS", std::to_string(shape.dimensions)},
                                                              {"IS_ARRAY", shape.is_array ? "1" : "0"}};
    std::string code = kernel_text("images.cl", pattern);
    for (const auto& [word, value] : words) {
        for (auto at = code.find(word); at != std::string::npos; at = code.find(word, at))
            code.replace(at, word.size(), value);
    }
    return fmt::format("#ifndef has_{0}\n#define has_{0}{1}#endif\n", name, code);
}

// Points of a picture to read with one sampler.
struct Reading {
    const Picture& picture;
    Sampling sampling;
    std::vector<Point> points;
    // The alpha of integer formats that store none has a check of its own.
    std::size_t components = picture.shape.is_depth                                    ? 1
                             : kind_of(picture) > 0 && picture.format.border()[3] == 1 ? 3
                                                                                       : 4;

    [[nodiscard]] std::vector<cl_float4> coordinates() const {
        std::vector<cl_float4> all(points.size());
        for (std::size_t i = 0; i < points.size(); ++i) {
            for (unsigned axis = 0; axis < 3; ++axis) {
                const bool is_scaled = sampling.normalized && axis < picture.shape.dimensions;
                all[i].s[axis] = points[i][axis] / (is_scaled ? static_cast<double>(picture.extent[axis]) : 1);
            }
        }
        return all;
    }

    void verify(Run& run, std::span<const cl_uint4> got) const {
        // The specification leaves a filter's precision open. Hardware has weights of eight bits; this allows seven.
        const double filter_error = sampling.filter == CL_FILTER_LINEAR ? picture.shape.dimensions / 128.0 : 0;
        const Type& type = picture.format.type->in_kernel();
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Colour wanted = sample(picture, sampling, points[i]);
            for (std::size_t c = 0; c < components; ++c) {
                const double bound = filter_error + picture.format.read_error(wanted[c]);
                if (std::abs(type.value(type.wrap(got[i].s[c])) - wanted[c]) <= bound) continue;
                const cl_float4 at = coordinates()[i];
                run.fail_at(got[i].s[c],
                            fmt::format("{} = {:.9g}{} at ({}, {}, {}), with {}", "rgba"[c], wanted[c],
                                        bound > 0 ? fmt::format(" +/- {:.2g}", bound) : "", at.s[0], at.s[1], at.s[2],
                                        sampling.normalized ? "normalized coordinates" : "coordinates in pixels"),
                            type.text(type.wrap(got[i].s[c])));
            }
        }
    }

    void expect(Run& run, Way way) const {
        cl_int status = CL_SUCCESS;
        const cl::Sampler sampler(
            clCreateSampler(run.context(), sampling.normalized, sampling.addressing, sampling.filter, &status));
        succeed("clCreateSampler", status);
        Bytes unwritten(points.size() * sizeof(cl_uint4));
        poison(unwritten.data(), unwritten.size());
        auto at = coordinates();
        const cl::Buffer in(run.context, CL_MEM_COPY_HOST_PTR, unwritten.size(), at.data()),
            out = buffer_of(run, unwritten);
        run.launch(run.kernel(kernel_name("read", picture.shape)), points.size(), 1, picture.image, picture.image,
                   picture.image, kind_of(picture), sampler, cl_int{way}, in, out);
        verify(run, run.read<cl_uint4>(out, points.size()));
    }
};

void expect_reads(Run& run, const Picture& picture, const std::vector<Point>& points) {
    const Reading reading{picture, {}, points};
    if (!picture.shape.is_buffer()) reading.expect(run, at_whole_point);
    if (language_version(run.info) >= 120) reading.expect(run, without_sampler);
}

using Wanted = std::function<bool(const Format&)>;

// Large enough to tell the directions apart.
Extent tiny_extent(const Shape& shape) {
    return {5, shape.coordinates() > 1 ? 3U : 1U, shape.coordinates() > 2 ? 2U : 1U};
}

void check_reads(Run& run, const Shape& shape, const Wanted& wanted) {
    for (const Format& format : listed_formats(run, shape, CL_MEM_READ_ONLY, wanted)) {
        const Picture picture(run, shape, format, CL_MEM_READ_ONLY, tiny_extent(shape));
        expect_reads(run, picture, every_pixel(picture));
    }
}

// Every pixel but the second.
void expect_writes(Run& run, const Picture& picture) {
    std::vector<Colour> colours;
    std::vector<cl_int4> positions;
    std::vector<cl_uint4> bits;
    for (std::size_t i = 0; i < picture.pixel_count(); ++i) {
        colours.push_back(picture.format.random_colour(run.random));
        if (i == 1) continue;
        std::ranges::copy(position_of(i, picture.extent), positions.emplace_back().s);
        bits.push_back(colour_bits(picture.format, colours.back()));
    }
    run.launch(run.kernel(kernel_name("write", picture.shape)), positions.size(), 1, picture.image, picture.image,
               picture.image, kind_of(picture), run.upload(positions), run.upload(bits));
    picture.expect_colours(run, [&](const Extent& at) {
        const std::size_t i = picture.layout.offset(at) / picture.layout.pixel_size;
        return i == 1 ? std::nullopt : std::optional(colours[i]);
    });
}

void check_writes(Run& run, const Shape& shape, const Wanted& wanted) {
    const auto is_writable = [&](const Format& format) {
        return wanted(format) && (!format.order->is_srgb() || run.info.has_extension("cl_khr_srgb_image_writes"));
    };
    for (const Format& format : listed_formats(run, shape, CL_MEM_WRITE_ONLY, is_writable)) {
        expect_writes(run, {run, shape, format, CL_MEM_WRITE_ONLY, tiny_extent(shape)});
    }
}

// Filters and addressing do not depend on the format, but integers take another path than reals.
bool is_worth_sampling(const Format& format) {
    constexpr std::string_view names[] = {"RGBA float", "RGBA unorm_int8", "DEPTH float", "RGBA signed_int16",
                                          "RGBA unsigned_int8"};
    return std::ranges::count(names, format.name()) > 0;
}

void check_sampling(Run& run, const Shape& shape, Sampling sampling) {
    const bool is_linear = sampling.filter == CL_FILTER_LINEAR;
    const bool repeats = sampling.addressing == CL_ADDRESS_REPEAT || sampling.addressing == CL_ADDRESS_MIRRORED_REPEAT;
    for (const Format& format : listed_formats(run, shape, CL_MEM_READ_ONLY, is_worth_sampling)) {
        const bool is_integer = !format.type->in_kernel().is_real();
        if (is_linear && (is_integer || (run.info.embedded_profile && format.type->stored->is_real()))) continue;
        const Picture picture(run, shape, format, CL_MEM_READ_ONLY);
        const auto expect = [&](Way way, bool normalized) {
            sampling.normalized = normalized;
            Reading reading{picture, sampling, points_to_sample(picture, sampling, way == at_whole_point, run.random)};
            // Other layers have a check of their own.
            if (normalized && shape.is_array) {
                for (Point& point : reading.points) point[shape.dimensions] = 0;
            }
            reading.expect(run, way);
        };
        expect(at_real_point, true);
        if (!repeats) expect(at_real_point, false);
        if (!repeats && !is_linear) expect(at_whole_point, false);
    }
}

Format format_named(Run& run, const Shape& shape, cl_mem_flags access, std::string_view name) {
    return listed_formats(run, shape, access, [&](const Format& format) { return format.name() == name; })[0];
}

void check_constant_samplers(Run& run) {
    constexpr Sampling in_kernel[] = {{false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST},
                                      {false, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR},
                                      {true, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR},
                                      {true, CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_NEAREST}};
    const Shape& shape = shape_named("2d");
    const Picture picture(run, shape, format_named(run, shape, CL_MEM_READ_ONLY, "RGBA unorm_int8"), CL_MEM_READ_ONLY);
    std::vector<Reading> readings;
    std::vector<cl_float4> coordinates;
    for (const Sampling& sampling : in_kernel) {
        readings.push_back({picture, sampling, points_to_sample(picture, sampling, false, run.random)});
        std::ranges::copy(readings.back().coordinates(), std::back_inserter(coordinates));
    }
    const std::size_t count = readings[0].points.size();
    const cl::Buffer out = run.output<cl_uint4>(coordinates.size());
    run.launch(run.kernel("read_with_constant_samplers"), count, 1, picture.image, run.upload(coordinates), out);
    const auto got = run.read<cl_uint4>(out);
    for (std::size_t i = 0; i < readings.size(); ++i) readings[i].verify(run, std::span(got).subspan(i * count, count));
}

// A format that stores no alpha has an alpha of 1, within the image and on its border.
void check_alpha(Run& run, bool on_border) {
    const Shape& shape = shape_named("2d");
    const auto lacks_alpha = [&](const Format& format) {
        return format.border()[3] == 1 && format.type->stored != &stored_half_type;
    };
    for (const Format& format : listed_formats(run, shape, CL_MEM_READ_ONLY, lacks_alpha)) {
        const Picture picture(run, shape, format, CL_MEM_READ_ONLY, tiny_extent(shape));
        const std::vector<Point> points = on_border ? std::vector<Point>{{-1, 0}, {2, 3}} : every_pixel(picture);
        Reading{picture, {false, CL_ADDRESS_CLAMP}, points, 4}.expect(run, at_whole_point);
    }
}

// Normalized coordinates do not apply to the layer.
void check_layers(Run& run, const Shape& shape) {
    const Picture picture(run, shape, listed_formats(run, shape, CL_MEM_READ_ONLY, is_worth_sampling)[0],
                          CL_MEM_READ_ONLY);
    const Sampling sampling{true, CL_ADDRESS_CLAMP_TO_EDGE};
    Reading{picture, sampling, points_to_sample(picture, sampling, false, run.random)}.expect(run, at_real_point);
}

// The kernel's CLK_ constants for orders and types have the values of the host's.
void check_queries(Run& run, const Shape& shape) {
    for (const Format& format : formats_of_each_size(run, shape)) {
        const Picture picture(run, shape, format);
        const cl::Buffer out = run.output<cl_uint>(10);
        run.launch(run.kernel(kernel_name("query", shape)), 1, 1, picture.image, out);
        const auto got = run.read<cl_uint>(out);
        const auto [width, height, depth] = picture.extent;
        run.expect_equal("get_image_width", got[0], width);
        run.expect_equal("get_image_channel_order", got[1], format.order->code);
        run.expect_equal("get_image_channel_data_type", got[2], format.type->code);
        if (shape.is_array) run.expect_equal("get_image_array_size", got[9], picture.extent[shape.dimensions]);
        if (shape.dimensions < 2) continue;
        run.expect_equal("get_image_height", got[3], height);
        run.expect_equal("get_image_dim.x", got[4], width);
        run.expect_equal("get_image_dim.y", got[5], height);
        if (shape.dimensions < 3) continue;
        run.expect_equal("get_image_depth", got[6], depth);
        run.expect_equal("get_image_dim.z", got[7], depth);
        run.expect_equal("get_image_dim.w", got[8], 0);
    }
}

// As long as the device allows in each direction in turn, and read to the last pixel.
void check_longest(Run& run, const Shape& shape) {
    const cl_device_info of_3d[] = {CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT,
                                    CL_DEVICE_IMAGE3D_MAX_DEPTH};
    const cl_device_info of_2d[] = {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT};
    const Format format = format_named(run, shape, CL_MEM_READ_ONLY, "RGBA unsigned_int8");
    for (unsigned axis = 0; axis < shape.coordinates(); ++axis) {
        const cl_device_info limit = shape.is_buffer()          ? CL_DEVICE_IMAGE_MAX_BUFFER_SIZE
                                     : axis == shape.dimensions ? CL_DEVICE_IMAGE_MAX_ARRAY_SIZE
                                     : shape.dimensions == 3    ? of_3d[axis]
                                                                : of_2d[axis];
        Extent extent = tiny_extent(shape);
        run.device.getInfo(limit, &extent[axis]);
        // A buffer's limit may be gigabytes.
        extent[axis] = std::min<std::size_t>(extent[axis], 1 << 18);
        const Picture picture(run, shape, format, CL_MEM_READ_ONLY, extent);
        std::vector<Point> points(128);
        for (std::size_t i = 0; i < points.size(); ++i) {
            Extent position = position_of(run.random.bits() % picture.pixel_count(), extent);
            position[axis] = i * (extent[axis] - 1) / (points.size() - 1);
            std::ranges::copy(position, points[i].begin());
        }
        expect_reads(run, picture, points);
        picture.expect_on_device(run);
    }
}

void check_read_write(Run& run) {
    const Shape& shape = shape_named("2d");
    Picture picture(run, shape, format_named(run, shape, CL_MEM_READ_WRITE, "RGBA unsigned_int8"));
    run.launch(run.kernel("flip_twice"), {picture.extent[0], picture.extent[1]}, {1, 1}, picture.image, cl_uint{0x0F},
               cl_uint{0x33});
    for (auto pixel = picture.bytes.begin(); pixel != picture.bytes.end(); pixel += 4) std::reverse(pixel, pixel + 4);
    for (unsigned char& channel : picture.bytes) channel ^= 0x0F ^ 0x33;
    picture.expect_on_device(run);
}

void check_half(Run& run) {
    const Shape& shape = shape_named("2d");
    const Format format = format_named(run, shape, CL_MEM_READ_WRITE, "RGBA half_float");
    const Picture from(run, shape, format), to(run, shape, format);
    run.launch(run.kernel("copy_as_half"), {to.extent[0], to.extent[1]}, {1, 1}, from.image, to.image);
    to.expect_colours(run, [&](const Extent& at) {
        const Colour colour = from.colour(at);
        return Colour{colour[3], colour[2], colour[1], colour[0]};
    });
}

// The image and its buffer are the same memory, in both directions.
void check_from_buffer(Run& run) {
    constexpr cl_device_info pitch_alignment = 0x104A;  // CL_DEVICE_IMAGE_PITCH_ALIGNMENT
    cl_uint alignment = 0;
    run.device.getInfo(pitch_alignment, &alignment);
    const Shape& shape = shape_named("2d");
    Picture picture(run, shape, format_named(run, shape, CL_MEM_READ_WRITE, "RGBA unsigned_int8"));
    const std::size_t row_pitch = 4 * round_up(picture.extent[0] + 1, std::max(alignment, 1U));
    const Layout padded{4, row_pitch, row_pitch * picture.extent[1]};
    Bytes memory = random_bytes(run, padded.slice_pitch);
    copy_region(memory.data(), padded, picture.bytes.data(), picture.layout, picture.extent);
    const cl::Buffer buffer = buffer_of(run, memory);
    picture.image =
        create_image(run, shape, picture.format, picture.extent, CL_MEM_READ_WRITE, nullptr, padded, buffer);
    expect_reads(run, picture, every_pixel(picture));
    expect_writes(run, picture);
    copy_region(memory.data(), padded, picture.download(run).data(), picture.layout, picture.extent);
    expect_contents(run, "the buffer", buffer, memory);
}

void add_shape(Registry& registry, const Shape& shape, const Batch* batch) {
    Needs to_write = shape.needs();
    if (shape.dimensions == 3) to_write.features.push_back(Feature::image_3d_writes);
    const std::string reader = kernel_code("read", shape), writer = kernel_code("write", shape);
    const auto add_formats = [&](const std::string& name, const Wanted& wanted) {
        registry.add({shape.id("read/" + name), "read every listed format of this kind in a kernel", shape.needs(),
                      batch, reader, [&shape, wanted](Run& run) { check_reads(run, shape, wanted); }});
        registry.add({shape.id("write/" + name), "write every listed format of this kind in a kernel", to_write, batch,
                      writer, [&shape, wanted](Run& run) { check_writes(run, shape, wanted); }});
    };
    const auto is_lone_half = [](const Format& format) {
        return format.pixel_size() == 2 && format.type->stored->is_real();
    };
    for (const ChannelType& type : channel_types()) {
        if (shape.is_depth && type.code != CL_FLOAT && type.code != CL_UNORM_INT16) continue;
        add_formats(std::string(type.name),
                    [=, &type](const Format& f) { return f.type == &type && !is_lone_half(f); });
    }
    registry.add({shape.id("query"), "the get_image functions", shape.needs(), batch, kernel_code("query", shape),
                  [&](Run& run) { check_queries(run, shape); }});
    if (shape.is_array) {
        registry.add({shape.id("layers_when_normalized"), "choose a layer with a sampler of normalized coordinates",
                      shape.needs(), batch, reader, [&](Run& run) { check_layers(run, shape); }});
    }
    if (!shape.is_depth) {
        add_formats("one_half_float", is_lone_half);
        registry.add({shape.id("longest"), "read an image that is as long as the device allows", shape.needs(), batch,
                      reader, [&](Run& run) { check_longest(run, shape); }});
    }
    if (shape.is_buffer()) return;

    constexpr std::pair<const char*, cl_addressing_mode> addressings[] = {
        {"none", CL_ADDRESS_NONE},
        {"clamp_to_edge", CL_ADDRESS_CLAMP_TO_EDGE},
        {"clamp", CL_ADDRESS_CLAMP},
        {"repeat", CL_ADDRESS_REPEAT},
        {"mirrored_repeat", CL_ADDRESS_MIRRORED_REPEAT}};
    for (const auto& [filter_name, filter] :
         {std::pair("nearest", CL_FILTER_NEAREST), std::pair("linear", CL_FILTER_LINEAR)}) {
        for (const auto& [addressing_name, addressing] : addressings) {
            const Sampling sampling{false, addressing, static_cast<cl_filter_mode>(filter)};
            registry.add({shape.id(fmt::format("{}/{}", filter_name, addressing_name)),
                          "sample an image with this filter and addressing", shape.needs(), batch, reader,
                          [&shape, sampling](Run& run) { check_sampling(run, shape, sampling); }});
        }
    }
}

void add_checks(Registry& registry) {
    const std::string head = kernel_text("images.cl");
    const auto batch = [&](const char* name) {
        return registry.batch({.name = name, .head = head, .is_synchronous = true});
    };
    const Batch *lines = batch("1D images"), *planes = batch("2D images"), *others = batch("layered images");
    for (const Shape& shape : shapes()) {
        add_shape(registry, shape, shape.dimensions == 1 ? lines : shape.coordinates() == 2 ? planes : others);
    }
    const Shape& plane = shape_named("2d");
    registry.add({plane.id("constant_samplers"), "samplers that the kernel declares", plane.needs(), planes,
                  kernel_text("images.cl", "constant_samplers"), check_constant_samplers});
    for (const bool on_border : {false, true}) {
        registry.add({plane.id(on_border ? "border_alpha" : "default_alpha"), "the alpha of formats that store none",
                      plane.needs(), planes, kernel_code("read", plane),
                      [=](Run& run) { check_alpha(run, on_border); }});
    }
    registry.add({plane.id("read_write"),
                  "read and write one image in a kernel",
                  {{Feature::read_write_images}},
                  planes,
                  kernel_text("images.cl", "read_write"),
                  check_read_write});
    registry.add({plane.id("half"),
                  "read_imageh and write_imageh",
                  {{Feature::images, Feature::fp16, Feature::opencl_1_2}},
                  planes,
                  kernel_text("images.cl", "half"),
                  check_half});
    registry.add({plane.id("from_buffer"),
                  "an image on a buffer's memory",
                  {{Feature::image_from_buffer}},
                  planes,
                  kernel_code("read", plane) + kernel_code("write", plane),
                  check_from_buffer});
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks

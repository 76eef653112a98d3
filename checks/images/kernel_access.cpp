// Images in kernels: reading and writing every listed format, sampling, and the query functions.

#include <algorithm>
#include <cmath>

#include "checks/images/sampling.hpp"

namespace clkit::checks {
namespace {

// The `way` of the kernel that reads.
enum Way : cl_int { at_real_point, at_whole_point, without_sampler };

std::string suffix_of(const Type& colour) { return colour.is_real() ? "f" : colour.is_signed ? "i" : "ui"; }

std::string kernel_name(std::string_view pattern, const Shape& shape, const Type& colour) {
    return fmt::format("{}_{}_{}", pattern, shape.name, suffix_of(colour));
}

// Fills in a pattern of images.cl. Many checks share a kernel, so it guards against being there twice.
std::string kernel_code(std::string_view pattern, const Shape& shape, const Type& colour) {
    const std::string name = kernel_name(pattern, shape, colour);
    constexpr const char* coordinates[] = {"", "x", "xy", "xyzw"};
    const std::pair<std::string_view, std::string> words[] = {
        {"NAME", name},
        {"IMAGE", std::string(shape.type_in_kernel)},
        {"COLOUR", std::string(colour.name) + (shape.is_depth ? "" : "4")},
        {"XYZ", coordinates[shape.coordinates()]},
        {"READ", "read_image" + suffix_of(colour)},
        {"WRITE", "write_image" + suffix_of(colour)},
        {"TAKES_SAMPLER", shape.is_buffer() ? "0" : "1"},
        {"DIMENSIONS", std::to_string(shape.dimensions)},
        {"IS_ARRAY", shape.is_array ? "1" : "0"}};
    std::string code = kernel_text("images.cl", pattern);
    for (const auto& [word, value] : words) {
        for (auto at = code.find(word); at != std::string::npos; at = code.find(word, at)) code.replace(at, word.size(), value);
    }
    return fmt::format("#ifndef has_{0}\n#define has_{0}{1}#endif\n", name, code);
}

void expect_samples(Run& run, const cl::Kernel& kernel, cl_int way, const Picture& picture, const Sampling& sampling,
                    const std::vector<Point>& points) {
    std::vector<cl_float4> coordinates(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (unsigned axis = 0; axis < 3; ++axis) {
            const bool is_scaled = sampling.normalized && axis < picture.shape.dimensions;
            coordinates[i].s[axis] = points[i][axis] / (is_scaled ? static_cast<double>(picture.extent[axis]) : 1);
        }
    }
    const cl::Sampler sampler(clCreateSampler(run.context(), sampling.normalized, sampling.addressing, sampling.filter, nullptr));
    if (sampler() == nullptr) run.fail("clCreateSampler succeeds", "no sampler");
    Bytes unwritten(points.size() * sizeof(cl_uint4));
    poison(unwritten.data(), unwritten.size());
    const cl::Buffer out = buffer_of(run, unwritten);
    run.launch(kernel, points.size(), 1, picture.image, sampler, way, run.upload(coordinates), out);
    const auto got = run.read<cl_uint4>(out, points.size());

    // The specification leaves a filter's precision open. Hardware has weights of eight bits; this allows seven.
    const double filter_error = sampling.filter == CL_FILTER_LINEAR ? picture.shape.dimensions / 128.0 : 0;
    const Type& type = picture.format.type->in_kernel();
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Colour wanted = sample(picture, sampling, points[i]);
        for (std::size_t c = 0; c < (picture.shape.is_depth ? 1 : 4); ++c) {
            const double bound = filter_error + picture.format.read_error(wanted[c]);
            if (std::abs(type.value(type.wrap(got[i].s[c])) - wanted[c]) <= bound) continue;
            const auto* at = coordinates[i].s;
            run.fail_at(got[i].s[c],
                        fmt::format("{} = {:.9g}{} at ({}, {}, {}), with {}", "rgba"[c], wanted[c],
                                    bound > 0 ? fmt::format(" +/- {:.2g}", bound) : "", at[0], at[1], at[2],
                                    sampling.normalized ? "normalized coordinates" : "coordinates in pixels"),
                        type.text(type.wrap(got[i].s[c])));
        }
    }
}

cl::Kernel reader(Run& run, const Picture& picture) {
    return run.kernel(kernel_name("read", picture.shape, picture.format.type->in_kernel()));
}

void expect_reads(Run& run, const Picture& picture, const std::vector<Point>& points) {
    const cl::Kernel kernel = reader(run, picture);
    if (!picture.shape.is_buffer()) expect_samples(run, kernel, at_whole_point, picture, {}, points);
    if (language_version(run.info) >= 120) expect_samples(run, kernel, without_sampler, picture, {}, points);
}

// Large enough to tell the directions apart.
Extent tiny_extent(const Shape& shape) { return {5, shape.coordinates() > 1 ? 3U : 1U, shape.coordinates() > 2 ? 2U : 1U}; }

void check_reads(Run& run, const Shape& shape, const ChannelType& type) {
    for (const Format& format : listed_formats(run, shape, CL_MEM_READ_ONLY, [&](auto& f) { return f.type == &type; })) {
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
    run.launch(run.kernel(kernel_name("write", picture.shape, picture.format.type->in_kernel())), positions.size(), 1,
               picture.image, run.upload(positions), run.upload(bits));
    picture.expect_colours(run, [&](const Extent& at) {
        const std::size_t i = picture.layout.offset(at) / picture.layout.pixel_size;
        return i == 1 ? std::nullopt : std::optional(colours[i]);
    });
}

void check_writes(Run& run, const Shape& shape, const ChannelType& type) {
    const auto wanted = [&](const Format& format) {
        return format.type == &type && (!format.order->is_srgb() || run.info.has_extension("cl_khr_srgb_image_writes"));
    };
    for (const Format& format : listed_formats(run, shape, CL_MEM_WRITE_ONLY, wanted)) {
        expect_writes(run, {run, shape, format, CL_MEM_WRITE_ONLY, tiny_extent(shape)});
    }
}

// The border's alpha depends on the order, and integers take another path than reals.
bool is_worth_sampling(const Format& format) {
    constexpr std::string_view names[] = {"RGBA float", "RGBA unorm_int8", "R float", "DEPTH float",
                                          "RGBA signed_int16", "RGBA unsigned_int8"};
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
            expect_samples(run, reader(run, picture), way, picture, sampling,
                           points_to_sample(picture, sampling, way == at_whole_point, run.random));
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
    for (cl_int way = 0; way < std::ssize(in_kernel); ++way) {
        expect_samples(run, run.kernel("read_with_constant_sampler"), way, picture, in_kernel[way],
                       points_to_sample(picture, in_kernel[way], false, run.random));
    }
}

// The kernel's CLK_ constants for orders and types have the values of the host's.
void check_queries(Run& run, const Shape& shape) {
    for (const Format& format : formats_of_each_size(run, shape)) {
        const Picture picture(run, shape, format);
        const cl::Buffer out = run.output<cl_uint>(10);
        run.launch(run.kernel(kernel_name("query", shape, float_type)), 1, 1, picture.image, out);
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
    const cl_device_info of_3d[] = {CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT, CL_DEVICE_IMAGE3D_MAX_DEPTH};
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
    picture.image = create_image(run, shape, picture.format, picture.extent, CL_MEM_READ_WRITE, nullptr, padded, buffer);
    expect_reads(run, picture, every_pixel(picture));
    expect_writes(run, picture);
    copy_region(memory.data(), padded, picture.download(run).data(), picture.layout, picture.extent);
    expect_contents(run, "the buffer", buffer, memory);
}

void add_shape(Registry& registry, const Shape& shape, const Batch* batch) {
    Needs to_write = shape.needs();
    if (shape.dimensions == 3) to_write.features.push_back(Feature::image_3d_writes);
    std::string readers[3], writers[3];
    const Type* const colours[] = {&float_type, &int_type, &uint_type};
    for (std::size_t i = 0; i < (shape.is_depth ? 1 : 3); ++i) {
        readers[i] = kernel_code("read", shape, *colours[i]);
        writers[i] = kernel_code("write", shape, *colours[i]);
    }
    for (const ChannelType& type : channel_types()) {
        if (shape.is_depth && type.code != CL_FLOAT && type.code != CL_UNORM_INT16) continue;
        const auto colour = std::ranges::find(colours, &type.in_kernel()) - colours;
        const std::string name(type.name), formats = " on every listed format of this channel type";
        registry.add({shape.id("read/" + name), "read_image" + suffix_of(type.in_kernel()) + formats, shape.needs(), batch,
                      readers[colour], [&](Run& run) { check_reads(run, shape, type); }});
        registry.add({shape.id("write/" + name), "write_image" + suffix_of(type.in_kernel()) + formats, to_write, batch,
                      writers[colour], [&](Run& run) { check_writes(run, shape, type); }});
    }
    registry.add({shape.id("query"), "the get_image functions", shape.needs(), batch,
                  kernel_code("query", shape, float_type), [&](Run& run) { check_queries(run, shape); }});
    if (!shape.is_depth) {
        registry.add({shape.id("longest"), "read an image that is as long as the device allows", shape.needs(), batch,
                      readers[2], [&](Run& run) { check_longest(run, shape); }});
    }
    if (shape.is_buffer()) return;

    constexpr std::pair<const char*, cl_addressing_mode> addressings[] = {{"none", CL_ADDRESS_NONE},
                                                                          {"clamp_to_edge", CL_ADDRESS_CLAMP_TO_EDGE},
                                                                          {"clamp", CL_ADDRESS_CLAMP},
                                                                          {"repeat", CL_ADDRESS_REPEAT},
                                                                          {"mirrored_repeat", CL_ADDRESS_MIRRORED_REPEAT}};
    for (const auto& [filter_name, filter] : {std::pair("nearest", CL_FILTER_NEAREST), std::pair("linear", CL_FILTER_LINEAR)}) {
        for (const auto& [addressing_name, addressing] : addressings) {
            const Sampling sampling{false, addressing, static_cast<cl_filter_mode>(filter)};
            registry.add({shape.id(fmt::format("{}/{}", filter_name, addressing_name)),
                          "sample an image with this filter and addressing", shape.needs(), batch,
                          readers[0] + readers[1] + readers[2],
                          [&shape, sampling](Run& run) { check_sampling(run, shape, sampling); }});
        }
    }
}

void add_checks(Registry& registry) {
    const std::string head = kernel_text("images.cl");
    const Batch *lines = registry.batch({"1D images", head}), *planes = registry.batch({"2D images", head});
    const Batch* others = registry.batch({"layered images", head});
    for (const Shape& shape : shapes()) {
        add_shape(registry, shape, shape.dimensions == 1 ? lines : shape.coordinates() == 2 ? planes : others);
    }
    const Shape& plane = shape_named("2d");
    registry.add({plane.id("constant_samplers"), "samplers that the kernel declares", plane.needs(), planes,
                  kernel_text("images.cl", "constant_samplers"), check_constant_samplers});
    registry.add({plane.id("read_write"), "read and write one image in a kernel", {{Feature::read_write_images}}, planes,
                  kernel_text("images.cl", "read_write"), check_read_write});
    registry.add({plane.id("half"), "read_imageh and write_imageh", {{Feature::images, Feature::fp16, Feature::opencl_1_2}},
                  planes, kernel_text("images.cl", "half"), check_half});
    registry.add({plane.id("from_buffer"), "an image on a buffer's memory", {{Feature::image_from_buffer}}, planes,
                  kernel_code("read", plane, uint_type) + kernel_code("write", plane, uint_type), check_from_buffer});
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks

// Every host call on images and samplers. Each transfer is also done on the host, and all bytes compared.

#include <algorithm>

#include "checks/gate.hpp"
#include "checks/images/picture.hpp"

namespace clkit::checks {
namespace {

// A region, where it is in two images, and how the call is made.
struct Move {
    Extent from, to, region;
    std::size_t padding = 0;
    enum { blocking, finished, with_events } how = blocking;

    [[nodiscard]] cl_bool blocks() const { return how == blocking ? CL_TRUE : CL_FALSE; }
    void run(Run& on, cl_command_type type, const Command& command) const {
        if (how == blocking) {
            command(nullptr, nullptr);
        } else {
            carry_out(on, how == with_events, type, command);
        }
    }
};

// The whole image, a part within it, and a part that ends on the last pixel.
std::vector<Move> moves_in(const Shape& shape, bool tries_events) {
    const Extent whole = shape.small_extent();
    std::vector<Move> moves{{{}, {}, whole},
                            {{1, 2, 1}, {4, 1, 2}, {5, 3, 2}, 3, Move::finished},
                            {{8, 5, 2}, {8, 5, 2}, {3, 2, 3}, 1, tries_events ? Move::with_events : Move::blocking}};
    for (Move& move : moves) {
        for (unsigned axis = shape.coordinates(); axis < 3; ++axis) {
            move.from[axis] = move.to[axis] = 0;
            move.region[axis] = 1;
        }
    }
    return moves;
}

// Host memory for a region, and the pitches to name: zeros if there is no padding.
struct HostSide {
    HostSide(Run& run, const Picture& picture, const Move& move)
        : source(run, picture.shape, picture.format, CL_MEM_READ_WRITE, move.region),
          layout(Layout::of(picture.layout.pixel_size, move.region, move.padding)),
          bytes(random_bytes(run, layout.size(move.region))),
          row_pitch(move.padding > 0 ? layout.row_pitch : 0),
          slice_pitch(move.padding > 0 ? layout.slice_pitch_for(picture.shape) : 0) {
        copy_region(bytes.data(), layout, source.bytes.data(), source.layout, move.region);
    }
    Picture source;
    Layout layout;
    Bytes bytes;
    std::size_t row_pitch, slice_pitch;
};

void read(Run& run, Picture& picture, const Move& move) {
    HostSide host(run, picture, move);
    Bytes expected = host.bytes;
    copy_region(expected.data(), host.layout, picture.at(move.from), picture.layout, move.region);
    move.run(run, CL_COMMAND_READ_IMAGE, [&](auto* wait_for, auto* done) {
        run.queue.enqueueReadImage(picture.image, move.blocks(), move.from, move.region, host.row_pitch,
                                   host.slice_pitch, host.bytes.data(), wait_for, done);
    });
    expect_bytes(run, "host memory", host.bytes, expected);
}

void write(Run& run, Picture& picture, const Move& move) {
    HostSide host(run, picture, move);
    copy_region(picture.at(move.to), picture.layout, host.bytes.data(), host.layout, move.region);
    move.run(run, CL_COMMAND_WRITE_IMAGE, [&](auto* wait_for, auto* done) {
        run.queue.enqueueWriteImage(picture.image, move.blocks(), move.to, move.region, host.row_pitch,
                                    host.slice_pitch, host.bytes.data(), wait_for, done);
    });
    std::ranges::fill(host.bytes, 0);  // it is the host's again
    picture.expect_on_device(run);
}

void copy_between(Run& run, Picture& source, Picture& target, const Move& move) {
    copy_region(target.at(move.to), target.layout, source.at(move.from), source.layout, move.region);
    move.run(run, CL_COMMAND_COPY_IMAGE, [&](auto* wait_for, auto* done) {
        run.queue.enqueueCopyImage(source.image, target.image, move.from, move.to, move.region, wait_for, done);
    });
    target.expect_on_device(run);
}

void copy(Run& run, Picture& picture, const Move& move) {
    Picture target(run, picture.shape, picture.format);
    copy_between(run, picture, target, move);
}

void copy_to_buffer(Run& run, Picture& picture, const Move& move) {
    const Layout layout = Layout::of(picture.layout.pixel_size, move.region);
    const std::size_t offset = 16 * move.padding;
    Bytes bytes = random_bytes(run, offset + layout.size(move.region) + offset);
    const cl::Buffer buffer = buffer_of(run, bytes);
    copy_region(&bytes[offset], layout, picture.at(move.from), picture.layout, move.region);
    move.run(run, CL_COMMAND_COPY_IMAGE_TO_BUFFER, [&](auto* wait_for, auto* done) {
        run.queue.enqueueCopyImageToBuffer(picture.image, buffer, move.from, move.region, offset, wait_for, done);
    });
    expect_contents(run, "the buffer", buffer, bytes);
}

void copy_from_buffer(Run& run, Picture& picture, const Move& move) {
    const Picture source(run, picture.shape, picture.format);
    const std::size_t offset = picture.layout.pixel_size * move.padding;
    const cl::Buffer buffer = buffer_of(run, source.bytes);
    copy_region(picture.at(move.to), picture.layout, &source.bytes[offset],
                Layout::of(picture.layout.pixel_size, move.region), move.region);
    move.run(run, CL_COMMAND_COPY_BUFFER_TO_IMAGE, [&](auto* wait_for, auto* done) {
        run.queue.enqueueCopyBufferToImage(buffer, picture.image, offset, move.to, move.region, wait_for, done);
    });
    picture.expect_on_device(run);
}

void map(Run& run, Picture& picture, const Move& move) {
    Layout layout{picture.layout.pixel_size, 0, 0};
    unsigned char* mapped = nullptr;
    move.run(run, CL_COMMAND_MAP_IMAGE, [&](auto* wait_for, auto* done) {
        mapped = static_cast<unsigned char*>(
            run.queue.enqueueMapImage(picture.image, move.blocks(), CL_MAP_READ | CL_MAP_WRITE, move.from, move.region,
                                      &layout.row_pitch, &layout.slice_pitch, wait_for, done));
    });
    if (picture.shape.is_array && picture.shape.dimensions == 1) layout.row_pitch = layout.slice_pitch;

    const Picture fresh(run, picture.shape, picture.format, CL_MEM_READ_WRITE, move.region);
    Bytes seen(fresh.bytes.size()), expected(fresh.bytes.size());
    copy_region(seen.data(), fresh.layout, mapped, layout, move.region);
    copy_region(expected.data(), fresh.layout, picture.at(move.from), picture.layout, move.region);
    copy_region(mapped, layout, fresh.bytes.data(), fresh.layout, move.region);
    copy_region(picture.at(move.from), picture.layout, fresh.bytes.data(), fresh.layout, move.region);
    run.queue.enqueueUnmapMemObject(picture.image, mapped);
    run.queue.finish();
    expect_bytes(run, "the mapped region", seen, expected);
    picture.expect_on_device(run);
}

void fill(Run& run, Picture& picture, const Move& move, bool may_truncate) {
    const Colour colour = picture.format.random_colour(run.random);
    // The driver reads the bits as the format's own kind of colour.
    const cl_uint4 bits = colour_bits(picture.format, colour);
    move.run(run, CL_COMMAND_FILL_IMAGE, [&](auto* wait_for, auto* done) {
        run.queue.enqueueFillImage(picture.image, bits, move.to, move.region, wait_for, done);
    });
    picture.expect_colours(
        run,
        [&](const Extent& at) -> std::optional<Colour> {
            for (unsigned axis = 0; axis < 3; ++axis) {
                if (at[axis] - move.to[axis] >= move.region[axis]) return std::nullopt;
            }
            return colour;
        },
        may_truncate);
}

// The rounding of the colour has a check of its own.
void fill(Run& run, Picture& picture, const Move& move) { fill(run, picture, move, true); }

void check_fill_rounding(Run& run) {
    const Shape& shape = shape_named("2d");
    for (const Format& format :
         listed_formats(run, shape, CL_MEM_READ_WRITE, [](auto& f) { return f.type->is_normalized; })) {
        Picture picture(run, shape, format);
        fill(run, picture, moves_in(shape, false)[0], false);
    }
}

using Transfer = void (*)(Run&, Picture&, const Move&);

void check_transfer(Run& run, const Shape& shape, Transfer transfer, bool tries_events) {
    for (const Format& format : formats_of_each_size(run, shape)) {
        for (const Move& move : moves_in(shape, std::exchange(tries_events, false))) {
            Picture picture(run, shape, format);
            transfer(run, picture, move);
        }
    }
}

void check_fill_formats(Run& run, const ChannelType& type) {
    const Shape& shape = shape_named("2d");
    for (const Format& format :
         listed_formats(run, shape, CL_MEM_READ_WRITE, [&](auto& f) { return f.type == &type; })) {
        for (const Move& move : moves_in(shape, false)) {
            Picture picture(run, shape, format);
            fill(run, picture, move);
        }
    }
}

// To and from a 2D image: a rectangle of one slice, or a part of one row.
void check_copy_with_2d(Run& run, const Shape& shape) {
    const Format format =
        listed_formats(run, shape, CL_MEM_READ_WRITE, [](auto& f) { return f.name() == "RGBA unorm_int8"; })[0];
    Picture picture(run, shape, format), plane(run, shape_named("2d"), format);
    const Extent inside = moves_in(shape, false)[1].from, region{4, shape.dimensions > 1 ? 3U : 1U, 1};
    copy_between(run, picture, plane, {inside, {6, 3, 0}, region});
    copy_between(run, plane, picture, {{2, 1, 0}, inside, region});
}

void check_host_pointer(Run& run, const Shape& shape, cl_mem_flags how) {
    for (const Format& format : formats_of_each_size(run, shape)) {
        Picture picture(run, shape, format);
        const Layout padded = Layout::of(format.pixel_size(), picture.extent, 5);
        Bytes memory = random_bytes(run, padded.size(picture.extent));
        copy_region(memory.data(), padded, picture.bytes.data(), picture.layout, picture.extent);
        picture.image = create_image(run, shape, format, picture.extent, how, memory.data(), padded);
        if (how == CL_MEM_COPY_HOST_PTR) std::ranges::fill(memory, 0);
        picture.expect_on_device(run);

        const Move move = moves_in(shape, false)[1];
        write(run, picture, move);
        if (how == CL_MEM_USE_HOST_PTR) {
            std::size_t row_pitch = 0, slice_pitch = 0;
            void* mapped = run.queue.enqueueMapImage(picture.image, CL_TRUE, CL_MAP_READ, Extent{}, picture.extent,
                                                     &row_pitch, &slice_pitch);
            Bytes seen(picture.bytes.size());
            copy_region(seen.data(), picture.layout, memory.data(), padded, picture.extent);
            run.queue.enqueueUnmapMemObject(picture.image, mapped);
            run.queue.finish();
            run.expect_equal<const void*>("the mapped address", mapped, memory.data());
            expect_bytes(run, "the host's own memory", seen, picture.bytes);
        }
        picture.image = cl::Image2D();  // before the memory that it uses
    }
}

void check_info(Run& run, const Shape& shape) {
    for (const Format& format : formats_of_each_size(run, shape)) {
        const Picture picture(run, shape, format);
        cl_mem image = picture.image();
        const auto [width, height, depth] = picture.extent;
        const auto code = answer<cl_image_format>(run, CLKIT_QUERY(clGetImageInfo, CL_IMAGE_FORMAT, image));
        run.expect_equal("the channel order", code.image_channel_order, format.order->code);
        run.expect_equal("the channel type", code.image_channel_data_type, format.type->code);
        expect_answer<cl_mem_object_type>(run, CLKIT_QUERY(clGetMemObjectInfo, CL_MEM_TYPE, image), shape.code);
        expect_answer<std::size_t>(run, CLKIT_QUERY(clGetImageInfo, CL_IMAGE_ELEMENT_SIZE, image), format.pixel_size());
        expect_answer<std::size_t>(run, CLKIT_QUERY(clGetImageInfo, CL_IMAGE_WIDTH, image), width);
        if (shape.dimensions > 1)
            expect_answer<std::size_t>(run, CLKIT_QUERY(clGetImageInfo, CL_IMAGE_HEIGHT, image), height);
        if (shape.dimensions > 2)
            expect_answer<std::size_t>(run, CLKIT_QUERY(clGetImageInfo, CL_IMAGE_DEPTH, image), depth);
        if (shape.is_array) {
            expect_answer<std::size_t>(run, CLKIT_QUERY(clGetImageInfo, CL_IMAGE_ARRAY_SIZE, image),
                                       picture.extent[shape.dimensions]);
        }
        if (shape.is_buffer())
            expect_answer<cl_mem>(run, CLKIT_QUERY(clGetImageInfo, CL_IMAGE_BUFFER, image), picture.buffer());
        const auto row_pitch = answer<std::size_t>(run, CLKIT_QUERY(clGetImageInfo, CL_IMAGE_ROW_PITCH, image));
        if (row_pitch < picture.layout.row_pitch) run.fail("a row pitch that holds a row", std::to_string(row_pitch));
        const auto slice_pitch = answer<std::size_t>(run, CLKIT_QUERY(clGetImageInfo, CL_IMAGE_SLICE_PITCH, image));
        if (slice_pitch < picture.layout.slice_pitch_for(shape)) {
            run.fail("a slice pitch that holds a slice", std::to_string(slice_pitch));
        }
    }
}

// What every version asks of a full profile, for reading and for writing.
void check_required_formats(Run& run, const Shape& shape) {
    if (run.info.embedded_profile) run.unsupported("the full profile");
    const bool is_writable = shape.dimensions < 3 || run.offers(Feature::image_3d_writes);
    for (const cl_mem_flags access : {CL_MEM_READ_ONLY, is_writable ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY}) {
        std::vector<cl::ImageFormat> listed;
        run.context.getSupportedImageFormats(access, shape.code, &listed);
        const auto expect_listed = [&](cl_channel_order order, const ChannelType& type) {
            const auto is_it = [&](const cl_image_format& code) {
                return code.image_channel_order == order && code.image_channel_data_type == type.code;
            };
            if (std::ranges::any_of(listed, is_it)) return;
            run.fail(fmt::format("{} {} is listed", order == CL_RGBA ? "RGBA" : "BGRA", type.name), "it is not");
        };
        for (const ChannelType& type : channel_types()) {
            if (!type.is_packed() && !type.name.starts_with("snorm")) expect_listed(CL_RGBA, type);
        }
        expect_listed(CL_BGRA, channel_types()[0]);
    }
}

void check_samplers(Run& run, [[maybe_unused]] bool with_properties) {
    for (const cl_addressing_mode addressing :
         {CL_ADDRESS_NONE, CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP, CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT}) {
        for (const cl_filter_mode filter : {CL_FILTER_NEAREST, CL_FILTER_LINEAR}) {
            const cl_bool normalized =
                addressing == CL_ADDRESS_NONE || addressing == CL_ADDRESS_CLAMP ? CL_FALSE : CL_TRUE;
            cl_int status = CL_SUCCESS;
            cl::Sampler owner;
            if (!with_properties) owner = clCreateSampler(run.context(), normalized, addressing, filter, &status);
#if CL_TARGET_OPENCL_VERSION >= 200
            const cl_sampler_properties properties[] = {CL_SAMPLER_FILTER_MODE,
                                                        filter,
                                                        CL_SAMPLER_NORMALIZED_COORDS,
                                                        normalized,
                                                        CL_SAMPLER_ADDRESSING_MODE,
                                                        addressing,
                                                        0};
            if (with_properties) owner = clCreateSamplerWithProperties(run.context(), properties, &status);
#endif
            succeed("clCreateSampler", status);
            cl_sampler sampler = owner();
            expect_answer<cl_bool>(run, CLKIT_QUERY(clGetSamplerInfo, CL_SAMPLER_NORMALIZED_COORDS, sampler),
                                   normalized);
            expect_answer<cl_addressing_mode>(run, CLKIT_QUERY(clGetSamplerInfo, CL_SAMPLER_ADDRESSING_MODE, sampler),
                                              addressing);
            expect_answer<cl_filter_mode>(run, CLKIT_QUERY(clGetSamplerInfo, CL_SAMPLER_FILTER_MODE, sampler), filter);
            expect_answer<cl_context>(run, CLKIT_QUERY(clGetSamplerInfo, CL_SAMPLER_CONTEXT, sampler), run.context());
            expect_counted(
                run, CLKIT_QUERY(clGetSamplerInfo, CL_SAMPLER_REFERENCE_COUNT, sampler),
                [=] { return clRetainSampler(sampler); }, [=] { return clReleaseSampler(sampler); });
        }
    }
}

void add_checks(Registry& registry) {
    struct Call {
        const char *name, *summary;
        Transfer transfer;
    };
    constexpr Call calls[] = {{"read", "clEnqueueReadImage", read},
                              {"write", "clEnqueueWriteImage", write},
                              {"copy", "clEnqueueCopyImage", copy},
                              {"copy_to_buffer", "clEnqueueCopyImageToBuffer", copy_to_buffer},
                              {"copy_from_buffer", "clEnqueueCopyBufferToImage", copy_from_buffer},
                              {"map", "clEnqueueMapImage", map},
                              {"fill", "clEnqueueFillImage", fill}};
    for (const Shape& shape : shapes()) {
        if (shape.is_depth) continue;
        const auto add = [&](const std::string& name, const std::string& summary, std::function<void(Run&)> body) {
            Needs needs = shape.needs();
            if (name == "fill") needs.version = 120;
            registry.add({shape.id("host/" + name), summary, needs, nullptr, "", std::move(body)});
        };
        for (const Call& call : calls) {
            add(call.name, std::string(call.summary) + " on the whole and on parts, for each size of pixel",
                [&shape, call](Run& run) { check_transfer(run, shape, call.transfer, !shape.is_buffer()); });
        }
        add("info", "clGetImageInfo", [&](Run& run) { check_info(run, shape); });
        add("required_formats", "clGetSupportedImageFormats", [&](Run& run) { check_required_formats(run, shape); });
        if (shape.is_buffer()) {
            // Drivers tend to turn these calls into those on buffers, which only their events show.
            add("events", "clEnqueueReadImage with events", [&](Run& run) { check_transfer(run, shape, read, true); });
            continue;
        }
        add("copy_host_pointer", "CL_MEM_COPY_HOST_PTR with padded rows and slices",
            [&](Run& run) { check_host_pointer(run, shape, CL_MEM_COPY_HOST_PTR); });
        add("use_host_pointer", "CL_MEM_USE_HOST_PTR with padded rows and slices",
            [&](Run& run) { check_host_pointer(run, shape, CL_MEM_USE_HOST_PTR); });
        if (shape.name == "2d") continue;
        add("copy_with_2d", "clEnqueueCopyImage to and from a 2D image",
            [&](Run& run) { check_copy_with_2d(run, shape); });
    }
    for (const ChannelType& type : channel_types()) {
        registry.add({.id = "images/2d/fill/" + std::string(type.name),
                      .summary = "clEnqueueFillImage on every listed format of this channel type",
                      .needs = {{Feature::images, Feature::opencl_1_2}},
                      .body = [&](Run& run) { check_fill_formats(run, type); }});
    }
    registry.add({.id = "images/2d/fill/rounding",
                  .summary = "clEnqueueFillImage rounds the colour as write_imagef does",
                  .needs = {{Feature::images, Feature::opencl_1_2}},
                  .body = check_fill_rounding});
    registry.add({.id = "images/samplers/create",
                  .summary = "clCreateSampler and clGetSamplerInfo",
                  .needs = {{Feature::images}},
                  .body = [](Run& run) { check_samplers(run, false); }});
    registry.add({.id = "images/samplers/create_with_properties",
                  .summary = "clCreateSamplerWithProperties and clGetSamplerInfo",
                  .needs = {{Feature::images, Feature::opencl_2}},
                  .body = [](Run& run) { check_samplers(run, true); }});
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks

// Each advertised limit, used to the full.

#include <clkit/text.hpp>

#include <algorithm>

#include "checks/api.hpp"

namespace clkit::checks {
namespace {

constexpr std::size_t word = sizeof(cl_uint);

std::size_t limit_of(Run& run, const cl::Kernel& kernel) {
    return kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(run.device);
}

void fill_group(Run& run, std::size_t dimension) {
    const cl::Kernel kernel = run.kernel("reverse");
    std::array<std::size_t, 3> local{1, 1, 1};
    const std::size_t n = local.at(dimension) =
        std::min<std::uint64_t>(limit_of(run, kernel), run.info.max_item_sizes.at(dimension));
    run.step(fmt::format("groups of {} x {} x {}", local[0], local[1], local[2]));
    const auto values = run.random.values<cl_uint>(2 * n);
    const cl::Buffer buffer = run.in_out(values);
    run.launch(kernel, {2 * local[0], local[1], local[2]}, {local[0], local[1], local[2]}, buffer, cl::Local(n * word));
    run.compare("the reversed values", run.read<cl_uint>(buffer),
                [&](std::size_t i) { return values[i / n * n + n - 1 - i % n]; });
}

void fill_device_group(Run& run) {
    const cl::Kernel kernel = run.kernel("count_up");
    const std::size_t n = std::min(run.info.max_group_size, run.info.max_item_sizes.at(0));
    run.step(fmt::format("groups of {}", n));
    const cl::Buffer out = run.output<cl_uint>(2 * n);
    try {
        run.launch(kernel, 2 * n, n, out);
    } catch (const cl::Error&) {
        if (limit_of(run, kernel) >= n) throw;
        return run.warn(fmt::format("the simplest kernel takes the device's {} items", n),
                        fmt::format("its limit is {}", limit_of(run, kernel)));
    }
    run.compare("the local ids", run.read<cl_uint>(out), [&](std::size_t i) { return i % n; });
}

void fill_local_memory(Run& run) {
    const cl::Kernel kernel = run.kernel("fill_local");
    // What the kernel needs for itself may be padded to the widest type.
    const auto own = round_up(kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(run.device), 128);
    const std::size_t count = (std::min(run.info.local_memory, run.most_allocation) - own) / word;
    run.step(fmt::format("{} bytes", count * word));
    const auto values = run.random.values<cl_uint>(count);
    const cl::Buffer buffer = run.in_out(values);
    const std::size_t group = run.group_size(kernel, 64);
    run.launch(kernel, group, group, buffer, cl::Local(count * word), static_cast<cl_uint>(count));
    run.compare("the reversed values", run.read<cl_uint>(buffer), [&](std::size_t i) { return values[count - 1 - i]; });
}

void fill_constant_memory(Run& run) {
    const cl_ulong limit = run.device.getInfo<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>();
    const auto count = static_cast<cl_uint>(std::min<cl_ulong>(limit, 16 << 20) / word);
    run.step(fmt::format("{} bytes", count * word));
    const auto table = run.random.values<cl_uint>(count);
    const std::array<cl_uint, 4> places{0, count / 2, count - 2, count - 1};
    const cl::Buffer buffer = run.in_out(places);
    run.launch(run.kernel("read_constant"), places.size(), 1, run.upload(table), buffer);
    run.compare("the first, middle and last words", run.read<cl_uint>(buffer),
                [&](std::size_t i) { return table[places[i]]; });
}

// Builds a kernel with `count` parameters, which hands back a uint from each. In the two patterns, {0} is its number.
void pass_many(Run& run, std::size_t count, std::string_view parameter, std::string_view value,
               const std::function<void(cl::Kernel&, cl_uint index, cl_uint value)>& set, std::string_view other = "") {
    run.step(fmt::format("{} arguments", count));
    std::string parameters, body;
    for (std::size_t i = 0; i < count; ++i) {
        parameters += ", " + fmt::format(fmt::runtime(parameter), i);
        body += fmt::format("out[{}] = {};\n", i, fmt::format(fmt::runtime(value), i));
    }
    cl::Kernel kernel(
        run.build_text(fmt::format("{}\nkernel void many(global uint* out{}) {{\n{}}}", other, parameters, body)),
        "many");
    const auto values = run.random.values<cl_uint>(count);
    for (cl_uint i = 0; i < count; ++i) set(kernel, i + 1, values[i]);
    const cl::Buffer out = run.output<cl_uint>(count);
    run.launch(kernel, 1, 1, out);
    run.compare("the arguments", run.read<cl_uint>(out), values);
}

// Beside the pointer to the results.
std::size_t room_for_parameters(Run& run) {
    return std::min<std::size_t>(run.device.getInfo<CL_DEVICE_MAX_PARAMETER_SIZE>(), 1 << 16) - sizeof(cl_ulong);
}

void pass_largest_struct(Run& run) {
    const auto values = run.random.values<cl_uint>(room_for_parameters(run) / word);
    run.step(fmt::format("{} bytes", values.size() * word));
    cl::Kernel kernel(run.build_text(fmt::format("typedef struct {{ uint words[{}]; }} Large;\n"
                                                 "kernel void echo(global Large* out, Large large) {{ *out = large; }}",
                                                 values.size())),
                      "echo");
    kernel.setArg(1, values.size() * word, values.data());
    const cl::Buffer out = run.output<cl_uint>(values.size());
    run.launch(kernel, 1, 1, out);
    run.compare("the words", run.read<cl_uint>(out), values);
}

// No more than 1,024 bytes of parameters, so 128 at most, need work.
std::size_t most_arguments(Run& run, std::size_t advertised) {
    return std::min({advertised, room_for_parameters(run) / sizeof(cl_ulong), std::size_t{127}});
}

void pass_scalars(Run& run) {
    pass_many(run, most_arguments(run, 127), "uint a{0}", "a{0}",
              [](cl::Kernel& kernel, cl_uint index, cl_uint value) { kernel.setArg(index, value); });
}

void pass_constants(Run& run) {
    std::vector<cl::Buffer> buffers;
    pass_many(run, most_arguments(run, run.device.getInfo<CL_DEVICE_MAX_CONSTANT_ARGS>()), "constant uint* a{0}",
              "*a{0}", [&](cl::Kernel& kernel, cl_uint index, cl_uint value) {
                  kernel.setArg(index, buffers.emplace_back(run.upload(std::array{value})));
              });
}

void pass_images(Run& run) {
    std::vector<cl::Image2D> images;
    const auto set = [&](cl::Kernel& kernel, cl_uint index, cl_uint value) {
        std::array<cl_uint, 4> pixel{value};
        kernel.setArg(index, images.emplace_back(run.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                                 cl::ImageFormat(CL_RGBA, CL_UNSIGNED_INT32), 1, 1, 0, pixel.data()));
    };
    pass_many(run, most_arguments(run, run.device.getInfo<CL_DEVICE_MAX_READ_IMAGE_ARGS>()), "read_only image2d_t a{0}",
              "read_imageui(a{0}, nearest, (int2)(0)).x", set,
              "constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;");
}

constexpr std::size_t pixel_size = 4;

void fill_image_2d(Run& run, std::size_t width, std::size_t height) {
    run.step(fmt::format("{} x {} pixels", width, height));
    Bytes bytes = random_bytes(run, width * height * pixel_size), back(bytes.size());
    const cl::Image2D image(run.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, {CL_RGBA, CL_UNSIGNED_INT8}, width,
                            height, 0, bytes.data());
    run.queue.enqueueReadImage(image, CL_TRUE, {}, {width, height, 1}, 0, 0, back.data());
    expect_bytes(run, "the image", back, bytes);

    const cl::Buffer out = run.output<cl_uint>(2 * pixel_size);
    const cl_int2 last{{static_cast<cl_int>(width - 1), static_cast<cl_int>(height - 1)}};
    run.launch(run.kernel("last_pixels"), 1, 1, image, out, last);
    run.compare("the channels of the last and the middle pixel", run.read<cl_uint>(out), [&](std::size_t i) {
        const std::size_t share = 1 + i / pixel_size;
        return bytes[(last.s[1] / share * width + last.s[0] / share) * pixel_size + i % pixel_size];
    });
}

void fill_layers(Run& run, const cl::Image& image, const std::array<std::size_t, 3>& sizes) {
    run.step(fmt::format("{} x {} x {} pixels", sizes[0], sizes[1], sizes[2]));
    Bytes bytes = random_bytes(run, sizes[0] * sizes[1] * sizes[2] * pixel_size), back(bytes.size());
    run.queue.enqueueWriteImage(image, CL_TRUE, {}, sizes, 0, 0, bytes.data());
    run.queue.enqueueReadImage(image, CL_TRUE, {}, sizes, 0, 0, back.data());
    expect_bytes(run, "the image", back, bytes);
}

void fill_image_3d(Run& run) {
    const std::array<std::size_t, 3> limits{run.device.getInfo<CL_DEVICE_IMAGE3D_MAX_WIDTH>(),
                                            run.device.getInfo<CL_DEVICE_IMAGE3D_MAX_HEIGHT>(),
                                            run.device.getInfo<CL_DEVICE_IMAGE3D_MAX_DEPTH>()};
    if (limits[2] == 0) run.unsupported("3D images");
    for (std::size_t axis = 0; axis < 3; ++axis) {
        std::array<std::size_t, 3> sizes{2, 2, 2};
        sizes[axis] = limits[axis];
        fill_layers(
            run, cl::Image3D(run.context, CL_MEM_READ_ONLY, {CL_RGBA, CL_UNSIGNED_INT8}, sizes[0], sizes[1], sizes[2]),
            sizes);
    }
}

void fill_image_array(Run& run) {
    std::size_t layers = 0;
    run.device.getInfo(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, &layers);
    fill_layers(run, cl::Image2DArray(run.context, CL_MEM_READ_ONLY, {CL_RGBA, CL_UNSIGNED_INT8}, layers, 2, 2, 0, 0),
                {2, 2, layers});
}

constexpr std::size_t page = 1024 * word;

// Gives `use` the largest buffer that is allowed. Others may hold the memory, so a clean refusal is only a warning.
void with_largest_buffer(Run& run, const std::function<void(const cl::Buffer&, std::size_t size)>& use) {
    std::uint64_t size = std::min<std::uint64_t>({run.info.max_allocation, run.most_allocation, SIZE_MAX / 4});
    if (run.info.is_simulator())
        size = std::min<std::uint64_t>(size, 16 << 20);  // it keeps far more than a byte for each
    size = size / page * page;
    run.step(format_bytes(static_cast<double>(size)));
    try {
        use(cl::Buffer(run.context, CL_MEM_READ_WRITE, size), size);
    } catch (const cl::Error& error) {
        if (error.err() != CL_MEM_OBJECT_ALLOCATION_FAILURE && error.err() != CL_OUT_OF_RESOURCES &&
            error.err() != CL_OUT_OF_HOST_MEMORY)
            throw;
        run.warn("the memory is there", fmt::format("{} failed with {}", error.what(), error_name(error.err())));
    }
}

// An offset that loses a high bit lands on another of these pages.
void touch_pages(Run& run, const cl::Buffer& buffer, std::size_t size) {
    const auto last = static_cast<cl_uint>(size / page - 1);
    std::vector<cl_uint> places{0, last};
    for (cl_uint place = 1; place < last; place *= 2) places.push_back(place);
    const auto tags = run.random.values<cl_uint>(places.size());
    std::vector<cl_uint> back(tags.size());
    const auto offset = [&](std::size_t i) { return (places[i] + std::size_t{1}) * page - word; };
    for (std::size_t i = 0; i < tags.size(); ++i)
        run.queue.enqueueWriteBuffer(buffer, CL_TRUE, offset(i), word, &tags[i]);
    run.launch(run.kernel("touch"), places.size(), 1, buffer, run.upload(places));
    for (std::size_t i = 0; i < tags.size(); ++i)
        run.queue.enqueueReadBuffer(buffer, CL_TRUE, offset(i), word, &back[i]);
    run.compare("the tags of the first page, the last, and those at powers of two", back,
                [&](std::size_t i) { return tags[i] + 1; });
}

void fill_largest_buffer(Run& run) {
    // It takes seconds, and has hung whole machines.
    if (std::min(run.most_allocation, run.info.max_allocation) <= std::uint64_t{1} << 31)
        run.unsupported("--max-allocation above 2G, and a device that allows it");
    with_largest_buffer(run, [&](const cl::Buffer& buffer, std::size_t size) {
        const cl_uint4 pattern{{1, 2, 3, 4}};
        run.queue.enqueueFillBuffer(buffer, pattern, 0, size);
        for (const std::size_t offset : {std::size_t{0}, size / 2, size - sizeof pattern}) {
            std::array<cl_uint, 4> back{};
            run.queue.enqueueReadBuffer(buffer, CL_TRUE, offset, sizeof back, back.data());
            run.compare(fmt::format("the words at {}", offset), back, pattern.s);
        }
    });
}

void add_checks(Registry& registry) {
    const Batch* batch = registry.batch({.name = "limits", .head = kernel_text("limits.cl")});
    const Batch* image_batch = registry.batch({.name = "image limits", .head = kernel_text("limits.cl", "image")});
    const auto add = [&](const std::string& name, const char* summary, const Batch* program,
                         std::function<void(Run&)> body, const Needs& needs = {}) {
        registry.add({"limits/" + name, summary, needs, program, "", std::move(body)});
    };
    const Needs images{{Feature::images}};
    for (std::size_t dimension = 0; dimension < 3; ++dimension) {
        add(fmt::format("group_size/{}", "xyz"[dimension]),
            "a kernel with a barrier, at its own limit along one dimension", batch,
            [dimension](Run& run) { fill_group(run, dimension); });
    }
    add("group_size/device", "the simplest kernel, at the device's limit", batch, fill_device_group);
    add("local_memory", "write and read all of local memory", batch, fill_local_memory);
    add("constant_memory", "read the largest constant buffer, up to 16 MiB", batch, fill_constant_memory);
    add("allocation/largest", "touch the largest buffer from the host and from a kernel", batch, [](Run& run) {
        with_largest_buffer(run, [&](const cl::Buffer& buffer, std::size_t size) { touch_pages(run, buffer, size); });
    });
    add("allocation/fill", "fill a buffer of over 2 GiB", nullptr, fill_largest_buffer, {.version = 120});
    add("arguments/size", "pass a struct that takes all the room for parameters", nullptr, pass_largest_struct);
    add("arguments/count", "pass 128 arguments", nullptr, pass_scalars);
    add("arguments/constants", "pass as many constant buffers as advertised, up to 127", nullptr, pass_constants);
    add("arguments/images", "pass as many images as advertised, up to 127", nullptr, pass_images, images);
    add(
        "image/width", "an image of the greatest width", image_batch,
        [](Run& run) { fill_image_2d(run, run.info.max_image_width, 3); }, images);
    add(
        "image/height", "an image of the greatest height", image_batch,
        [](Run& run) { fill_image_2d(run, 3, run.info.max_image_height); }, images);
    add("image/3d", "3D images of the greatest width, height and depth", nullptr, fill_image_3d, images);
    add("image/array", "an image array of the greatest length", nullptr, fill_image_array,
        {.features = images.features, .version = 120});
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks

#include <clkit/pinned.hpp>
#include <clkit/sample.hpp>

#include <cstring>

void run(clkit::Sample& sample) {
    const auto width = sample.size(sample.info.is_gpu() ? 2048 : 512, sample.info.max_image_width);
    const auto height = sample.size_y(width, sample.info.max_image_height);
    const std::uint64_t n = std::uint64_t{width} * height;
    sample.require_room<cl_uint>({n, n, n});
    const auto pixels = sample.random<cl_uint>(n);  // four channels of a byte each
    std::vector<cl_uint> received(n);

    const cl::Image2D image(sample.context, CL_MEM_READ_WRITE, {CL_RGBA, CL_UNSIGNED_INT8}, width, height);
    const cl::Buffer source = sample.upload(pixels), target(sample.context, CL_MEM_READ_WRITE, n * sizeof(cl_uint));
    const cl::CommandQueue& queue = sample.queue;
    const cl::array<cl::size_type, 3> origin{0, 0, 0}, region{width, height, 1};
    const auto write = [&](const cl_uint* from) {
        queue.enqueueWriteImage(image, CL_TRUE, origin, region, 0, 0, from);
    };
    const auto read = [&] { queue.enqueueReadImage(image, CL_TRUE, origin, region, 0, 0, received.data()); };

    // A mapped image's rows may be padded, so each starts where the driver's pitch says.
    const std::size_t row_size = width * sizeof(cl_uint);
    const auto for_mapped_rows = [&](cl_map_flags flags, const auto& visit) {
        cl::size_type pitch = 0;
        void* mapped = queue.enqueueMapImage(image, CL_TRUE, flags, origin, region, &pitch, nullptr);
        for (std::size_t y = 0; y < height; ++y) visit(static_cast<char*>(mapped) + y * pitch, y * width);
        queue.enqueueUnmapMemObject(image, mapped);
    };
    const auto poison_received = [&] { clkit::poison(received.data(), height * row_size); };

    sample.for_each_variant([&](const std::string& path) {
        const auto move_in = [&] {
            if (path == "direct") write(pixels.data());
            if (path == "buffer") queue.enqueueCopyBufferToImage(source, image, 0, origin, region);
            if (path != "mapped") return;
            for_mapped_rows(clkit::map_to_overwrite(sample),
                            [&](char* row, std::size_t first) { std::memcpy(row, &pixels[first], row_size); });
        };
        poison_received();
        queue.enqueueWriteBuffer(target, CL_TRUE, 0, height * row_size, received.data());
        sample.time(path + " in", clkit::bytes(height * row_size), move_in, [&] { write(received.data()); });
        read();
        sample.verify(received, pixels);

        const auto move_out = [&] {
            if (path == "direct") read();
            if (path == "buffer") queue.enqueueCopyImageToBuffer(image, target, origin, region, 0);
            if (path != "mapped") return;
            for_mapped_rows(CL_MAP_READ,
                            [&](char* row, std::size_t first) { std::memcpy(&received[first], row, row_size); });
        };
        sample.time(path + " out", clkit::bytes(height * row_size), move_out, poison_received);
        if (path == "buffer") received = sample.read<cl_uint>(target);
        sample.verify(received, pixels);
    });
}

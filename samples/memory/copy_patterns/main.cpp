#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const std::size_t width = sample.size(sample.info.is_gpu() ? 4096 : 512), height = sample.size_y(width);
    // As bytes, because one variant has a work-item for each.
    const std::uint64_t size = std::uint64_t{width} * height * sizeof(cl_uint);
    sample.require_room<cl_uchar>({size, size});
    const auto n = width * height;
    const auto matrix = sample.random<cl_uint>(n);
    const cl::Buffer in = sample.upload(matrix), out = sample.output<cl_uint>(n);
    const cl::Program program = sample.build(kernels::copy);

    sample.for_each_variant([&](const std::string& way) {
        const bool differs_in_shape = way == "rows" || way == "squares" || way == "columns";
        cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl_uint> copy(program,
                                                                         differs_in_shape ? "copy" : "copy_" + way);

        // Every work-group has the same number of work-items.
        const auto group =
            sample.group_size(copy.getKernel(), std::min<std::size_t>(256, sample.info.max_item_sizes[1]));
        const auto across = way == "columns" ? 1 : way == "squares" ? std::min<std::size_t>(group, 16) : group;
        const auto down = group / across;
        const auto [x_items, y_items] = way == "swapped"   ? std::array{height, width}
                                        : way == "bytes"   ? std::array<std::size_t, 2>{4 * n, 1}
                                        : way == "vectors" ? std::array<std::size_t, 2>{n / 4 + 3, 1}
                                                           : std::array{width, height};
        const cl::NDRange items(clkit::round_up(x_items, across), clkit::round_up(y_items, down));

        sample.time(way, clkit::bytes(2 * size),
                    [&] { copy(cl::EnqueueArgs(sample.queue, items, {across, down}), in, out, width, height); });
        sample.verify<cl_uint>(out, matrix);
    });
}

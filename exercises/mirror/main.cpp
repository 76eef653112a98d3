#include <clkit/exercise.hpp>

#include <algorithm>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const std::size_t width = sample.size(101), height = sample.size_y(67);
    const auto picture = sample.random<cl_uint>(width * height);
    const cl::Buffer in = sample.upload(picture), out = sample.output<cl_uint>(picture.size());

    // A range is a whole number of work-groups, so it overhangs the picture's right and bottom edges.
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl_uint> mirror(sample.build(kernels::mirror), "mirror");
    const std::size_t edge = sample.group_size(mirror.getKernel(), 64) == 64 ? 8 : 1;
    const cl::EnqueueArgs range(sample.queue, cl::NDRange(clkit::round_up(width, edge), clkit::round_up(height, edge)),
                                cl::NDRange(edge, edge));
    sample.time("mirror", clkit::items(picture.size(), "pixel"), [&] { mirror(range, in, out, width, height); });

    auto expected = picture;
    for (auto row = expected.begin(); row != expected.end(); row += width) std::reverse(row, row + width);
    clkit::mark<cl_uint>(sample, kernels::mirror, out, expected,
                         "pixel (x, y) is at y * width + x, and a work-item beyond either edge must do nothing");
}

#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const std::size_t width = sample.size(500), height = sample.size_y(1024);
    sample.require_room<cl_int>({std::uint64_t{width} * height, height});
    const auto matrix = sample.random<cl_int>(width * height, -300, 300);  // a narrow range, so that there are ties
    const cl::Buffer in = sample.upload(matrix), columns = sample.output<cl_uint>(height),
                     shape = sample.output<cl_uint>(2);

    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_uint, cl_uint> peaks(sample.build(kernels::peaks),
                                                                                  "peaks");
    const auto group = sample.group_size(peaks.getKernel(), 64);
    const auto groups = std::min<std::size_t>(height, 32 * sample.info.compute_units);
    sample.time("peaks", clkit::bytes(matrix.size() * sizeof(cl_int)), [&] {
        peaks(cl::EnqueueArgs(sample.queue, cl::NDRange(groups * group), cl::NDRange(group)), in, columns, shape, width,
              height);
    });

    sample.verify<cl_uint>(columns, [&](std::size_t y) {
        const auto row = std::span(matrix).subspan(y * width, width);
        return std::ranges::max_element(row) - row.begin();
    });
    const auto lanes_and_teams = sample.read<cl_uint>(shape);
    sample.note("a work-group of {} runs as {} x {} work-items", group, lanes_and_teams[1], lanes_and_teams[0]);
}

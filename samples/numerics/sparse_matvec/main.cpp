#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto rows = sample.size(sample.info.is_gpu() ? 1 << 17 : 1 << 13), width = sample.size_y(rows);
    const auto mean_entries = sample.option("entries", 32, 1, 4096);
    const std::uint64_t most_entries = std::uint64_t{2} * mean_entries * rows;
    sample.require_room<float>({most_entries, most_entries, rows, rows, width});

    // Rows of uneven length, some of them empty. Entries that fall in the same column simply add up.
    std::vector<cl_uint> starts{0, static_cast<cl_uint>(mean_entries)};
    while (starts.size() <= rows) starts.push_back(starts.back() + sample.generator.next<cl_uint>(0, 2 * mean_entries));
    const auto columns = sample.random<cl_uint>(starts.back(), 0, width - 1);
    const auto values = sample.random<float>(starts.back()), x = sample.random<float>(width);

    // In any order, a sum of m products is off by at most m roundings of the sum of their magnitudes.
    const auto expected = clkit::tabulate(rows, [&](std::size_t row) {
        double sum = 0, size = 0;
        for (std::size_t k = starts[row]; k < starts[row + 1]; ++k) {
            const double product = static_cast<double>(values[k]) * x[columns[k]];
            sum += product;
            size += std::abs(product);
        }
        return clkit::Near{sum, (starts[row + 1] - starts[row] + 1) * clkit::roundoff<float> * size};
    });

    const cl::Buffer device_starts = sample.upload(starts), device_columns = sample.upload(columns);
    const cl::Buffer device_values = sample.upload(values), device_x = sample.upload(x), y = sample.output<float>(rows);
    const cl::Program program = sample.build({kernels::row_reduce, kernels::csr});

    sample.for_each_variant([&](const std::string& way) {
        cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl::Buffer, cl::Buffer, cl_uint, cl::LocalSpaceArg>
            multiply(program, way == "scalar" ? "scalar" : "shared_rows");
        const auto group = sample.group_size(multiply.getKernel(), 128);
        const auto across = way == "scalar" ? group : std::min<std::size_t>(group, 16), down = group / across;
        const auto groups = clkit::divide_up(rows, way == "scalar" ? group : down);
        const cl::EnqueueArgs range(sample.queue, cl::NDRange(groups * across, down), cl::NDRange(across, down));

        sample.time(way, clkit::flops(2.0 * starts.back()), [&] {
            multiply(range, device_starts, device_columns, device_values, device_x, y, rows,
                     cl::Local(group * sizeof(float)));
        });
        sample.verify<float>(y, expected);
    });
}

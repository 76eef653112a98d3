#include <clkit/sample.hpp>

#include "transpose.hpp"

void run(clkit::Sample& sample) {
    const std::size_t width = sample.size(1024), height = sample.size_y(width);
    const auto largest_block = static_cast<std::size_t>(std::sqrt(sample.info.max_group_size));
    const auto block = sample.option("block", std::min<std::size_t>(16, largest_block), 1, largest_block);
    sample.require_room<float>({width * height, width * height});

    const auto matrix = sample.random<float>(width * height);
    const cl::Buffer in = sample.upload(matrix);
    const cl::Buffer out = sample.output<float>(matrix.size());
    const auto expected =
        clkit::tabulate(matrix.size(), [&](std::size_t i) { return matrix[i % height * width + i / height]; });

    sample.for_each_variant([&](const std::string& rung) {
        clkit::ladders::Transpose transpose(sample, rung, block);
        sample.time(rung, clkit::bytes(2 * matrix.size() * sizeof(float)),
                    [&] { transpose.enqueue(sample.queue, in, out, width, height); });
        sample.verify<float>(out, expected);
    });
}

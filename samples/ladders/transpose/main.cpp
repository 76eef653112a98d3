#include <clkit/sample.hpp>

#include "transpose.hpp"
#include "transpose_problem.hpp"

void run(clkit::Sample& sample) {
    const std::size_t width = sample.size(clkit::usual_size(sample.info, 4096, 512, 100)),
                      height = sample.size_y(width);
    const auto largest_block = static_cast<std::size_t>(std::sqrt(sample.info.max_group_size));
    const auto block = sample.option("block", std::min<std::size_t>(16, largest_block), 1, largest_block);
    const clkit::ladders::TransposeProblem problem(sample, sample.generator, width, height);
    const cl::Buffer out = sample.output<float>(width * height);

    sample.for_each_variant([&](const std::string& rung) {
        clkit::ladders::Transpose transpose(sample, rung, block);
        sample.time(rung, problem.work, [&] { transpose.enqueue(sample.queue, problem.in, out, width, height); });
        problem.verify(sample, out);
    });
}

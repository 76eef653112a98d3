#include <clkit/ladder.hpp>
#include <clkit/sample.hpp>

#include "histogram.hpp"
#include "histogram_problem.hpp"

using clkit::ladders::Histogram;

void run(clkit::Sample& sample) {
    const std::uint64_t width = sample.size(clkit::usual_size(sample.info, 4096, 512, 128)),
                        height = sample.size_y(width);
    const std::size_t levels = sample.option("levels", Histogram::levels, 1, Histogram::levels);
    sample.require_room<cl_uchar>({width * height});

    const clkit::ladders::HistogramProblem problem(sample, sample.generator, width * height, levels);
    const cl::Buffer bins = sample.output<cl_uint>(Histogram::levels);

    sample.for_each_variant([&](const std::string& rung) {
        Histogram histogram(sample, rung);
        sample.time(rung, problem.work, [&] { histogram.enqueue(sample.queue, problem.pixels, bins, problem.n); });
        problem.verify(sample, bins);
    });
}

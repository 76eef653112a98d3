#include <clkit/sample.hpp>

#include "fft.hpp"
#include "fft_problem.hpp"

void run(clkit::Sample& sample) {
    const std::size_t length = sample.size(1024, clkit::ladders::Fft::most_length);
    const std::size_t usual_points = clkit::usual_size(sample.info, 1 << 23, 1 << 16, 1 << 11);
    const std::size_t batch = sample.size_y(clkit::divide_up(usual_points, length));
    const clkit::ladders::FftProblem problem(sample, sample.generator, length, batch);
    const cl::Buffer out = sample.output<float>(2 * length * batch);

    sample.for_each_variant([&](const std::string& rung) {
        clkit::ladders::Fft fft(sample, rung);
        sample.time(rung, problem.work, [&] { fft.enqueue(sample.queue, problem.in, out, length, batch); });
        problem.verify(sample, out);
    });
}

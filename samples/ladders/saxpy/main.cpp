#include <clkit/sample.hpp>

#include "saxpy.hpp"
#include "saxpy_problem.hpp"

void run(clkit::Sample& sample) {
    const std::size_t n = sample.size(clkit::usual_size(sample.info, 1 << 24, 1 << 20, 1 << 15));
    const clkit::ladders::SaxpyProblem problem(sample, sample.generator, n);
    const cl::Buffer y = sample.in_place(problem.initial_y);

    sample.for_each_variant([&](const std::string& rung) {
        clkit::ladders::Saxpy saxpy(sample, rung);
        sample.time(rung, problem.work, [&] { saxpy.enqueue(sample.queue, problem.a, problem.x, y, n); });
        problem.verify(sample, y);
    });
}

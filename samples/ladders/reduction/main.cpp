#include <clkit/ladder.hpp>
#include <clkit/sample.hpp>

#include "reduction.hpp"
#include "reduction_problem.hpp"

void run(clkit::Sample& sample) {
    const std::size_t n = sample.size(clkit::usual_size(sample.info, 1 << 24, 1 << 20, 1 << 14));
    sample.require_room<float>({n, n / 2, n / 4});  // the naive rung keeps two levels of its tree

    const clkit::ladders::ReductionProblem problem(sample, sample.generator, n);
    const cl::Buffer sum = sample.output<float>(1);

    sample.for_each_variant([&](const std::string& rung) {
        clkit::ladders::Reduction reduction(sample, rung);
        sample.time(rung, problem.work, [&] { reduction.enqueue(sample.queue, problem.in, sum, n); });
        problem.verify(sample, sum);
    });
}

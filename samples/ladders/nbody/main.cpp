#include <clkit/sample.hpp>

#include "film.hpp"
#include "nbody.hpp"
#include "nbody_problem.hpp"

void run(clkit::Sample& sample) {
    using clkit::ladders::NbodyProblem;
    const std::size_t n = sample.size(clkit::usual_size(sample.info, 16384, 1024, 100), NbodyProblem::most_bodies);
    const std::size_t frames = sample.option("frames", 48, 1, 1000);
    const NbodyProblem problem(sample, sample.generator, n);
    const cl::Buffer bodies = sample.output<float>(4 * n), velocities = sample.output<float>(4 * n);

    sample.for_each_variant([&](const std::string& rung) {
        clkit::ladders::Nbody nbody(sample, rung);
        sample.time(rung, problem.work,
                    [&] { nbody.enqueue(sample.queue, problem.bodies, problem.velocities, bodies, velocities, n); });
        problem.verify(sample, bodies, velocities);
    });
    if (sample.wants_output()) film(sample, problem, frames);
}

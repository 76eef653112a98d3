#include <clkit/sample.hpp>

#include "matvec.hpp"
#include "matvec_problem.hpp"

void run(clkit::Sample& sample) {
    const std::size_t rows = sample.size(clkit::usual_size(sample.info, 8192, 1024, 100)),
                      columns = sample.size_y(rows);
    const clkit::ladders::MatvecProblem problem(sample, sample.generator, rows, columns);
    const cl::Buffer y = sample.output<float>(rows);

    sample.for_each_variant([&](const std::string& rung) {
        clkit::ladders::Matvec matvec(sample, rung);
        sample.time(rung, problem.work, [&] { matvec.enqueue(sample.queue, problem.a, problem.x, y, rows, columns); });
        problem.verify(sample, y);
    });
}

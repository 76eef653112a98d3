#include <clkit/ladder.hpp>
#include <clkit/sample.hpp>

#include "scan.hpp"
#include "scan_problem.hpp"

void run(clkit::Sample& sample) {
    const std::size_t n = sample.size(clkit::usual_size(sample.info, 1 << 24, 1 << 19, 1 << 13));
    sample.require_room<cl_uint>({n, n, n});  // the naive rung needs a spare buffer

    const clkit::ladders::ScanProblem problem(sample, sample.generator, n);
    const cl::Buffer out = sample.output<cl_uint>(n);

    sample.for_each_variant([&](const std::string& rung) {
        clkit::ladders::Scan scan(sample, rung);
        sample.time(rung, problem.work, [&] { scan.enqueue(sample.queue, problem.in, out, n); });
        problem.verify(sample, out);
    });
}

#include <clkit/ladder.hpp>
#include <clkit/sample.hpp>

#include "compact.hpp"
#include "compact_problem.hpp"

void run(clkit::Sample& sample) {
    const std::size_t n = sample.size(clkit::usual_size(sample.info, 1 << 24, 1 << 19, 1 << 13));
    const cl_uint limit = std::uint64_t{CL_UINT_MAX} * sample.option("keep", 50, 0, 100) / 100;
    sample.require_room<cl_uint>({n, n, n, n});  // the naive rung has a flag and a place for every value

    const clkit::ladders::CompactProblem problem(sample, sample.generator, n, limit);
    const cl::Buffer out = sample.output<cl_uint>(n), count = sample.output<cl_uint>(1);

    sample.for_each_variant([&](const std::string& rung) {
        clkit::ladders::Compact compact(sample, rung);
        sample.time(rung, problem.work, [&] { compact.enqueue(sample.queue, problem.in, out, count, n, limit); });
        problem.verify(sample, out, count);
    });
}

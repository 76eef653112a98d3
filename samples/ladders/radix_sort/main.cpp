#include <clkit/ladder.hpp>
#include <clkit/sample.hpp>

#include "radix_sort.hpp"
#include "radix_sort_problem.hpp"

void run(clkit::Sample& sample) {
    const std::size_t n = sample.size(clkit::usual_size(sample.info, 1 << 22, 1 << 17, 1 << 10));
    sample.require_room<cl_uint>({n, n, n});  // the passes go to and fro between the result and a spare buffer

    const clkit::ladders::RadixSortProblem problem(sample, sample.generator, n);
    const cl::Buffer out = sample.output<cl_uint>(n);

    sample.for_each_variant([&](const std::string& rung) {
        clkit::ladders::RadixSort sort(sample, rung);
        sample.time(rung, problem.work, [&] { sort.enqueue(sample.queue, problem.in, out, n); });
        problem.verify(sample, out);
    });
}

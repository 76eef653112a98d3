#include <clkit/sample.hpp>

#include "matmul.hpp"
#include "matmul_problem.hpp"

template <typename T>
void climb(clkit::Sample& sample) {
    const std::size_t m = sample.size(clkit::usual_size(sample.info, 2048, 192, 40));
    const std::size_t k = sample.size_y(m), n = sample.size_z(m);
    const clkit::ladders::MatmulProblem<T> problem(sample, sample.generator, m, n, k);
    const cl::Buffer c = sample.output<T>(m * n);

    sample.for_each_variant([&](const std::string& rung) {
        clkit::ladders::Matmul<T> matmul(sample, rung);
        sample.time(rung, problem.work, [&] { matmul.enqueue(sample.queue, problem.a, problem.b, c, m, n, k); });
        problem.verify(sample, c);
        if (rung == "tuned") sample.note("tuned chose {}", matmul.rung_for(m, n, k));
        if (sample.wants_output()) sample.keep_values(std::span<const T>(sample.read<T>(c)));
    });
}

void run(clkit::Sample& sample) { sample.wants_double() ? climb<double>(sample) : climb<float>(sample); }

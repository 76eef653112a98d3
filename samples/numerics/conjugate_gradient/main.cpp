#include <clkit/sample.hpp>

#include "kernels.hpp"
#include "reduction.hpp"

void run(clkit::Sample& sample) {
    const std::size_t width = sample.size(128), height = sample.size_y(width);
    const std::uint64_t n = std::uint64_t{width} * height;
    sample.require_room<float>({n, n, n, n, n, n});

    // We choose the solution, and work out the right-hand side that has it. In 256ths, that takes no rounding.
    auto solution = sample.random<float>(n, 1, 256);
    for (float& value : solution) value = std::round(value) / 256 * (sample.generator.next(0, 1) == 0 ? -1.0F : 1.0F);
    const auto at = [&](std::size_t x, std::size_t y) { return x < width && y < height ? solution[y * width + x] : 0; };
    const auto b = clkit::tabulate(n, [&](std::size_t i) {
        const std::size_t x = i % width, y = i / width;
        return 5 * at(x, y) - (at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1));
    });

    using cl::Buffer;
    const auto make_vector = [&] { return sample.output<float>(n); };
    const Buffer device_b = sample.upload(b), x = make_vector(), residual = make_vector(), direction = make_vector();
    const Buffer product = make_vector(), terms = make_vector(), curvature = sample.output<float>(1);
    Buffer squared = sample.output<float>(1), squared_before = sample.output<float>(1);

    const cl::Program program = sample.build(kernels::steps);
    cl::KernelFunctor<Buffer, Buffer, Buffer, Buffer, Buffer> begin(program, "begin");
    cl::KernelFunctor<Buffer, Buffer, Buffer> multiply(program, "multiply");
    cl::KernelFunctor<Buffer, Buffer, Buffer, Buffer, Buffer, Buffer, Buffer> advance(program, "advance");
    cl::KernelFunctor<Buffer, Buffer, Buffer, Buffer> turn(program, "turn");
    clkit::ladders::Reduction reduction(sample);
    const cl::EnqueueArgs cells(sample.queue, cl::NDRange(width, height));

    // The eigenvalues lie between 1 and 9, so k steps leave at most 6 / 2^k of the residual. Plain descent is far
    // slower.
    constexpr double reduce_to = 1e-6;
    constexpr int most_steps = 26;
    int steps = 0;
    double first_norm = 0, norm = 0;
    const auto residual_norm = [&] {
        reduction.enqueue(sample.queue, terms, squared, n);
        return std::sqrt(sample.read<float>(squared)[0]);
    };
    sample.time("solve", clkit::items(n, "cell"), [&] {
        begin(cells, device_b, x, residual, direction, terms);
        norm = first_norm = residual_norm();
        for (steps = 0; steps < most_steps && norm > reduce_to * first_norm; ++steps) {
            if (steps > 0) turn(cells, residual, squared, squared_before, direction);
            multiply(cells, direction, product, terms);
            reduction.enqueue(sample.queue, terms, curvature, n);
            advance(cells, direction, product, squared, curvature, x, residual, terms);
            std::swap(squared, squared_before);
            norm = residual_norm();
        }
    });

    // With no eigenvalue under 1, the error is no longer than the residual. The kernels' residual drifts from the true
    // one by a few roundings in each step. The bound uses the host's own length of b, and nothing that the device said.
    double squared_b = 0;
    for (const double value : b) squared_b += value * value;
    const double bound = reduce_to * std::sqrt(squared_b) + 10 * most_steps * clkit::roundoff<float>;
    sample.verify<float>(x, solution, clkit::Within{bound});
    sample.expect(norm <= reduce_to * first_norm, "it converges as fast as the theory says");
    sample.note("{} steps took the residual from {:.3g} to {:.3g}", steps, first_norm, norm);
}

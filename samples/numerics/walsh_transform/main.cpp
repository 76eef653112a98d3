#include <clkit/sample.hpp>

#include <bit>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 17, 1 << 27);  // no sum of this many values overflows
    if (!std::has_single_bit(n)) {
        throw clkit::UsageError("-x {}: the transform needs a power of two, such as {} or {}", n, std::bit_floor(n),
                                std::bit_ceil(n));
    }
    const auto signal = sample.random<cl_int>(n, -15, 15);
    const cl::Buffer values = sample.in_place(signal);

    cl::KernelFunctor<cl::Buffer, cl_uint> butterflies(sample.build(kernels::butterflies), "butterflies");
    sample.time("transform", clkit::items(n), [&] {
        for (cl_uint reach = 1; reach < n; reach *= 2) {
            butterflies(cl::EnqueueArgs(sample.queue, cl::NDRange(n / 2)), values, reach);
        }
    });

    // The reference factors the matrix another way: the same pass each time, from neighbours into two halves.
    std::vector<cl_int> expected = signal, next(n);
    for (std::size_t done = 1; done < n; done *= 2, expected.swap(next)) {
        for (std::size_t i = 0; i < n / 2; ++i) {
            next[i] = expected[2 * i] + expected[2 * i + 1];
            next[n / 2 + i] = expected[2 * i] - expected[2 * i + 1];
        }
    }
    // One result straight from the definition vouches for both.
    const auto k = sample.generator.next<std::size_t>(0, n - 1);
    cl_int sum = 0;
    for (std::size_t i = 0; i < n; ++i) sum += std::popcount(i & k) % 2 == 0 ? signal[i] : -signal[i];
    sample.verify<cl_int>(values, expected);
    sample.expect(expected[k] == sum, "the transform meets its definition");
}

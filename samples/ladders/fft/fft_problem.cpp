#include "fft_problem.hpp"

#include <clkit/parallel.hpp>

#include "host_fft.hpp"

namespace clkit::ladders {
namespace {

// The host's transform shares Bluestein's tables with the kernels, so one of its results is held to the definition.
void check_reference(const Sequence& points, const Sequence& spectrum) {
    const std::uint64_t n = points.size(), k = n / 3 | (n > 1 ? 1 : 0);
    Complex error = spectrum[k];
    for (std::uint64_t j = 0; j < n; ++j) error = error - points[j] * unit_root(j * k, n);
    if (!(std::hypot(error.re, error.im) < 1e-10 * std::sqrt(n))) throw Failure("the host's own transform is wrong");
}

}  // namespace

FftProblem::FftProblem(Target& target, Random& generator, std::size_t points, std::size_t sequences)
    : length(points), batch(sequences), work(bytes(2.0 * length * batch * sizeof(cl_float2))) {
    const std::uint64_t floats = 2 * std::uint64_t{length} * batch;
    target.require_room<float>({floats, floats, floats});
    expected_ = generator.values<float>(floats);
    in = target.upload(expected_);

    const HostFft transform(length);
    parallel_for(batch, [&](std::size_t first, std::size_t last) {
        Sequence sequence(length);
        for (std::size_t b = first; b < last; ++b) {
            float* values = &expected_[2 * length * b];
            for (std::size_t j = 0; j < length; ++j) sequence[j] = {values[2 * j], values[2 * j + 1]};
            const Sequence spectrum = transform(sequence);
            if (b == 0) check_reference(sequence, spectrum);
            for (std::size_t k = 0; k < length; ++k) {
                values[2 * k] = static_cast<float>(spectrum[k].re);
                values[2 * k + 1] = static_cast<float>(spectrum[k].im);
            }
        }
    });

    // A result is of the order of sqrt(length). Each level of butterflies adds a few roundings of that, and Bluestein's
    // algorithm has two levels for each bit of the length.
    bound_ = (8 + 2 * std::log2(length)) * roundoff<float> * std::sqrt(length);
}

}  // namespace clkit::ladders

#include <clkit/sample.hpp>

#include <numbers>

#include "kernels.hpp"

namespace {

template <typename Real>
void find_eigenvalues(clkit::Sample& sample) {
    const auto n = sample.size(128, 1 << 16);  // the work grows as the square, all in one launch
    const auto options = fmt::format("-DREAL={} -DBITS={}", clkit::real_name<Real>, std::numeric_limits<Real>::digits);
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, Real, cl::Buffer> bisect(sample.build(kernels::bisect, options),
                                                                                "bisect");
    const auto group = sample.group_size(bisect.getKernel(), 32);
    const cl::EnqueueArgs range(sample.queue, cl::NDRange(clkit::round_up(n, group)), cl::NDRange(group));
    const cl::Buffer values = sample.output<Real>(n);
    const double p = sample.generator.next(0.1, 0.4), last = static_cast<double>(n - 1);

    // Two families whose eigenvalues are known exactly: masses on equal springs, where they crowd together at both
    // ends, and the recurrence of the Krawtchouk polynomials, where every entry differs and they are evenly spaced.
    sample.for_each_variant([&](const std::string& family) {
        const bool is_chain = family == "chain";
        std::vector<Real> diagonal(n), squares(n);
        std::vector<double> expected(n);
        for (std::size_t i = 0; i < n; ++i) {
            const auto k = static_cast<double>(i);
            diagonal[i] = is_chain ? p : p + p * (last - k) + (1 - p) * k;
            squares[i] = is_chain ? std::min(k, 1.0) : p * (1 - p) * k * (last + 1 - k);
            expected[i] = is_chain ? p - 2 * std::cos(std::numbers::pi * (k + 1) / (last + 2)) : p + k;
        }
        // Gershgorin: no eigenvalue is larger than a row's sum of magnitudes.
        const Real radius = std::ranges::max(diagonal) + 2 * std::sqrt(std::ranges::max(squares));

        const cl::Buffer device_diagonal = sample.upload(diagonal), device_squares = sample.upload(squares);
        sample.time(family, clkit::items(n, "value"),
                    [&] { bisect(range, device_diagonal, device_squares, n, radius, values); });

        // The count is exact for a matrix whose entries are a few roundings off, and eigenvalues move no more than
        // that. Storing the entries, the subtractions, the division, `tiny` and the last interval add up to under 16.
        sample.verify<Real>(values, expected, clkit::Within{16 * clkit::roundoff<Real> * radius});
    });
}

}  // namespace

void run(clkit::Sample& sample) {
    sample.wants_double() ? find_eigenvalues<double>(sample) : find_eigenvalues<float>(sample);
}

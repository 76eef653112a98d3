#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

// PA x must equal L (U x) for a random x. That takes n^2 steps, not n^3, and every entry of L and U has a part in it.
void verify_factors(clkit::Sample& sample, const std::vector<double>& a, const std::vector<double>& lu,
                    const std::vector<cl_uint>& swaps) {
    const std::size_t n = swaps.size();
    const auto x = sample.random<double>(n, 1, 2);
    std::vector<double> ax(n), ux(n), ux_size(n), lux(n), lux_size(n);
    double largest_multiplier = 0;
    for (std::size_t i = 0; i < n; ++i) {
        for (std::size_t j = 0; j < n; ++j) ax[i] += a[i * n + j] * x[j];
        for (std::size_t j = i; j < n; ++j) {
            ux[i] += lu[i * n + j] * x[j];
            ux_size[i] += std::abs(lu[i * n + j]) * x[j];
        }
        for (std::size_t j = 0; j <= i; ++j) {
            const double l = j == i ? 1 : lu[i * n + j];
            lux[i] += l * ux[j];
            lux_size[i] += std::abs(l) * ux_size[j];
            largest_multiplier = std::max(largest_multiplier, std::abs(l));
        }
    }
    for (std::size_t k = 0; k < n; ++k) {
        if (swaps[k] < k || swaps[k] >= n) throw clkit::WrongResult("step {} swapped with row {}", k, swaps[k]);
        std::swap(ax[k], ax[swaps[k]]);
    }
    // Elimination is off by at most n roundings of |L||U|, and so is each of the three products above.
    sample.verify(
        lux, [&](std::size_t i) { return clkit::Near{ax[i], 4 * (n + 1) * clkit::roundoff<double> * lux_size[i]}; });
    sample.expect(largest_multiplier <= 1, "each pivot is the largest of its column");
}

}  // namespace

void run(clkit::Sample& sample) {
    const auto n = sample.size(128, 46'340);  // the square must fit in 31 bits
    sample.require_room<double>({n * n, n * n});
    const auto matrix = sample.random<double>(n * n);
    const cl::Buffer factors = sample.in_place(matrix), swaps = sample.output<cl_uint>(n);

    const cl::Program program = sample.build(kernels::lu);
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl_uint, cl::LocalSpaceArg, cl::LocalSpaceArg> pivot(program,
                                                                                                            "pivot");
    cl::KernelFunctor<cl::Buffer, cl_uint, cl_uint, cl::LocalSpaceArg, cl::LocalSpaceArg> eliminate(program,
                                                                                                    "eliminate");
    const auto group = sample.group_size(pivot.getKernel(), sample.group_size(eliminate.getKernel(), 256));
    const auto across = std::min<std::size_t>(group, 32), down = group / across;
    const cl::LocalSpaceArg scratch = cl::Local(group * sizeof(double));

    sample.time("factor", clkit::flops(2 * std::pow(n, 3) / 3), [&] {
        for (cl_uint k = 0; k < n; ++k) {
            pivot(cl::EnqueueArgs(sample.queue, cl::NDRange(group), cl::NDRange(group)), factors, swaps, n, k, scratch,
                  scratch);
            if (k + 1 == n) break;
            const cl::NDRange rest(clkit::round_up(n - k - 1, across), clkit::round_up(n - k - 1, down));
            eliminate(cl::EnqueueArgs(sample.queue, rest, {across, down}), factors, n, k, scratch, scratch);
        }
    });

    const auto lu = sample.read<double>(factors);
    verify_factors(sample, matrix, lu, sample.read<cl_uint>(swaps));
    sample.keep_values(std::span(lu));
}

#include <clkit/sample.hpp>

#include <bit>

#include "kernels.hpp"

namespace {

// One whole level after another.
std::vector<double> transform_on_host(std::vector<double> level) {
    std::vector<double> out(level.size());
    for (std::size_t length = level.size(); length > 1; length -= length / 2) {
        for (std::size_t i = 0; i < length / 2; ++i) {
            out[length - length / 2 + i] = (level[2 * i] - level[2 * i + 1]) / 2;
            level[i] = (level[2 * i] + level[2 * i + 1]) / 2;
        }
        if (length % 2 == 1) level[length / 2] = level[length - 1];
    }
    out[0] = level[0];
    return out;
}

template <typename Real>
void transform(clkit::Sample& sample) {
    const auto n = sample.size(1 << 17);
    sample.require_room<Real>({n, n, n});
    const auto signal = sample.random<Real>(n);
    cl::KernelFunctor<cl::Buffer, cl_uint, cl::Buffer, cl::Buffer, cl::LocalSpaceArg> haar(
        sample.build(kernels::haar, fmt::format("-DREAL={}", clkit::real_name<Real>)), "haar");
    const auto group = sample.group_size(haar.getKernel(), 128), block = 2 * group;

    // Each launch leaves a shorter signal of means for the next. The last mean of all goes to out[0].
    std::vector<std::size_t> lengths{n};
    std::vector<cl::Buffer> signals{sample.upload(signal)};
    while (lengths.back() > block) {
        lengths.push_back(clkit::divide_up(lengths.back(), block));
        signals.push_back(sample.output<Real>(lengths.back()));
    }
    const cl::Buffer out = signals.emplace_back(sample.output<Real>(n));

    sample.time("haar", clkit::items(n), [&] {
        for (std::size_t k = 0; k < lengths.size(); ++k) {
            const cl::NDRange items(clkit::divide_up(lengths[k], block) * group);
            haar(cl::EnqueueArgs(sample.queue, items, cl::NDRange(group)), signals[k], lengths[k], signals[k + 1], out,
                 cl::Local(block * sizeof(Real)));
        }
    });
    // No value exceeds 1, and each level adds one rounding, on the device and in the reference.
    const int levels = std::bit_width(n - 1);
    sample.verify<Real>(out, transform_on_host({signal.begin(), signal.end()}),
                        clkit::Within{2 * levels * clkit::roundoff<Real>});
    sample.note("{} levels in {} launches", levels, lengths.size());
}

}  // namespace

void run(clkit::Sample& sample) { sample.wants_double() ? transform<double>(sample) : transform<float>(sample); }

#include <clkit/sample.hpp>

#include <CL/cl_half.h>

#include "kernels.hpp"

namespace {

// To the host a half is 16 bits with no arithmetic. <CL/cl_half.h> converts.
std::vector<cl_half> to_halves(const std::vector<float>& values) {
    return clkit::tabulate(values.size(), [&](std::size_t i) { return cl_half_from_float(values[i], CL_HALF_RTE); });
}
std::vector<float> to_floats(const std::vector<cl_half>& values) {
    return clkit::tabulate(values.size(), [&](std::size_t i) { return cl_half_to_float(values[i]); });
}

}  // namespace

void run(clkit::Sample& sample) {
    const auto n = sample.size(sample.info.is_gpu() ? 1 << 22 : 1 << 18);
    sample.require_room<float>({n, n, n, n, n});
    // Positive, and far from a half's limits of 0.00006 and 65504. Every variant starts from the same values.
    const auto half_a = to_halves(sample.random<float>(n, 0.5, 100)),
               half_b = to_halves(sample.random<float>(n, 0.5, 100));
    const auto a = to_floats(half_a), b = to_floats(half_b);
    const auto exact = [&](std::size_t i) { return a[i] * (b[i] + 1.0); };
    const cl::Buffer float_out = sample.output<float>(n), half_out = sample.output<cl_half>(n);
    const cl::Program program = sample.build(kernels::blend);

    sample.for_each_variant([&](const std::string& way) {
        if (way == "arithmetic") sample.require(clkit::Feature::fp16);
        const bool is_float = way == "float";
        const cl::Buffer device_a = is_float ? sample.upload(a) : sample.upload(half_a);
        const cl::Buffer device_b = is_float ? sample.upload(b) : sample.upload(half_b);
        cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer> blend(program, "blend_" + way);
        sample.time(way, clkit::items(n), [&] {
            blend(cl::EnqueueArgs(sample.queue, cl::NDRange(n)), device_a, device_b, is_float ? float_out : half_out);
        });

        // Storage rounds to a half once. Arithmetic does so twice, and may round towards zero, which doubles each
        // error.
        constexpr double half_roundoff = 0x1p-11;
        const double bound = 2 * clkit::roundoff<float> + (is_float ? 0 : way == "storage" ? 1 : 4) * half_roundoff;
        const auto result = is_float ? sample.read<float>(float_out) : to_floats(sample.read<cl_half>(half_out));
        sample.verify(result, exact, clkit::Within{.relative = bound});

        double worst = 0;
        for (std::size_t i = 0; i < n; ++i) worst = std::max(worst, std::abs(result[i] / exact(i) - 1));
        sample.note("  largest relative error {:.1e}", worst);
    });
}

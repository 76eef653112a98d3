#include <clkit/sample.hpp>

#include <numbers>
#include <numeric>

#include "kernels.hpp"

namespace {

// The host's template parameter becomes the kernel's, through the build options.
template <typename Real>
void measure_shapes(clkit::Sample& sample) {
    const auto n = sample.size(1 << 17, clkit::Sample::most_elements / 3);
    sample.require_room<Real>({3 * n, n});
    const auto lengths = sample.random<Real>(3 * n, 1, 10);  // enough for n of any shape
    const cl::Buffer shapes = sample.upload(lengths), areas = sample.output<Real>(n);

    const char* pi = std::same_as<Real, double> ? "M_PI" : "M_PI_F";
    const cl::Program program =
        sample.build(kernels::areas, fmt::format("-DREAL={} -DPI={}", clkit::real_name<Real>, pi));

    sample.for_each_variant([&](const std::string& shape) {
        cl::KernelFunctor<cl::Buffer, cl::Buffer> measure(program, shape + "_areas");
        sample.time(shape, clkit::items(n, "shape"),
                    [&] { measure(cl::EnqueueArgs(sample.queue, cl::NDRange(n)), shapes, areas); });

        const std::size_t fields = shape == "circle" ? 1 : shape == "rectangle" ? 2 : 3;
        const auto area = [&](std::size_t i) {
            const auto field = [&](std::size_t k) { return static_cast<double>(lengths[i * fields + k]); };
            if (fields == 1) return std::numbers::pi * (field(0) * field(0));
            return fields == 2 ? field(0) * field(1) : field(2) * std::midpoint(field(0), field(1));
        };
        // Three roundings at most on the device, and three in the reference.
        sample.verify<Real>(areas, area, clkit::Within{.relative = 6 * clkit::roundoff<Real>});
    });
}

}  // namespace

void run(clkit::Sample& sample) {
    sample.wants_double() ? measure_shapes<double>(sample) : measure_shapes<float>(sample);
}

#include <clkit/picture.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

template <typename Real>
cl_uint steps_to_escape(Real cx, Real cy, cl_uint limit) {
    // Well inside the main cardioid and the disc beside it, theory says that no point escapes.
    const double from_cusp = (cx - 0.25) * (cx - 0.25) + cy * cy;
    if (from_cusp * (from_cusp + cx - 0.25) < cy * cy / 4 - 0.001 || (cx + 1) * (cx + 1) + cy * cy < 0.06) return limit;

    Real x = cx, y = cy;
    for (cl_uint step = 1; step < limit; ++step) {
        const Real xx = x * x, yy = y * y;
        if (xx + yy > 4) return step;
        y = 2 * x * y + cy;
        x = xx - yy + cx;
    }
    return limit;
}

template <typename Real>
void draw(clkit::Sample& sample) {
    const auto [width, height] = clkit::picture_size(sample, 320, 240);
    const cl_uint limit = sample.option("limit", 256, 1, 1 << 20);
    const double zoom = sample.option("zoom", 1, 1, std::numeric_limits<std::size_t>::max());

    const Real pixel = 3.2 / zoom / std::max(width, height * 4 / 3);
    const Real left = -0.743643887037151 + 0.08 / zoom - width * pixel / 2;
    const Real top = 0.131825904205330 * (1 - 1 / zoom) + height * pixel / 2;
    if (pixel < clkit::roundoff<Real>)
        sample.note("at this zoom a {} cannot tell pixels apart", clkit::real_name<Real>);

    const cl::Buffer steps = sample.output<cl_uint>(width * height);
    const auto expected = clkit::tabulate(width * height, [&](std::size_t i) {
        const std::size_t x = i % width, y = i / width;
        return steps_to_escape<Real>(left + static_cast<Real>(x) * pixel, top - static_cast<Real>(y) * pixel, limit);
    });
    double all_steps = 0;
    for (const cl_uint count : expected) all_steps += count;

    const cl::Program program =
        sample.build(kernels::escape, fmt::format("-DREAL={0} -DREAL8={0}8 -DMASK8={1}8", clkit::real_name<Real>,
                                                  sizeof(Real) == 8 ? "long" : "int"));
    sample.for_each_variant([&](const std::string& variant) {
        cl::KernelFunctor<cl::Buffer, Real, Real, Real, cl_uint, cl_uint> escape(program, "escape_" + variant);
        const cl::EnqueueArgs range(sample.queue,
                                    cl::NDRange(clkit::divide_up(width, variant == "vector" ? 8 : 1), height));
        sample.time(variant, clkit::items(all_steps, "step"),
                    [&] { escape(range, steps, left, top, pixel, width, limit); });
        sample.verify<cl_uint>(steps, expected);
    });

    clkit::save_picture(sample, [&] {
        const auto counts = sample.read<cl_uint>(steps);
        const double fewest = std::ranges::min(counts);
        return clkit::paint(width, height, [&](std::size_t i) {
            return clkit::colour_map(
                counts[i] == limit ? 0 : 0.1 + 1.2 * std::log(counts[i] / fewest) / std::log(limit / fewest));
        });
    });
}

}  // namespace

void run(clkit::Sample& sample) { sample.wants_double() ? draw<double>(sample) : draw<float>(sample); }

#include <clkit/plot.hpp>
#include <clkit/sample.hpp>

#include <numbers>

#include "kernels.hpp"

namespace {

// The vertices as dots, seen in perspective from above.
clkit::Picture view(const std::vector<float>& vertices) {
    return clkit::plot(256, 160, vertices.size() / 4, [&](std::size_t i) {
        const double x = vertices[4 * i], height = vertices[4 * i + 1], z = vertices[4 * i + 2], scale = 1 / (3.2 - z);
        return clkit::Dot{0.5 + 1.05 * x * scale, 0.56 + (1.9 * height - 1.05 * z) * scale,
                          clkit::colour_map(0.6 + 3 * height), 1.6 * scale};
    });
}

}  // namespace

void run(clkit::Sample& sample) {
    const std::size_t frames = sample.option("frames", 25, 1, 10000);
    const auto [columns, rows] = clkit::picture_size(sample, 96);
    const cl::Buffer mesh = sample.output<cl_float4>(columns * rows);

    cl::KernelFunctor<cl::Buffer, float> ripple(sample.build(kernels::ripple), "ripple");
    const cl::EnqueueArgs each_vertex(sample.queue, cl::NDRange(columns, rows));

    const auto verified_vertices = [&](double phase) {
        const auto expected = clkit::tabulate(columns * rows, [&](std::size_t i) {
            const std::size_t row = i / columns;
            const double x = 2 * (i % columns + 0.5) / columns - 1, z = 2 * (row + 0.5) / rows - 1,
                         squared = x * x + z * z;
            const double wave = std::cos(2 * std::numbers::pi * (3 * std::sqrt(squared) - phase));
            return std::array<double, 4>{x, 0.3 * wave / (1 + 8 * squared), z, 1};
        });
        auto vertices = sample.read<float>(mesh);
        // The radius is good to about 16 roundings, and no slope is steeper than 6.
        sample.verify(
            vertices, [&](std::size_t i) { return expected[i / 4][i % 4]; },
            clkit::Within{128 * clkit::roundoff<float>});
        return vertices;
    };
    sample.time("ripple", clkit::items(columns * rows, "vertex"), [&] { ripple(each_vertex, mesh, 0.125F); });
    verified_vertices(0.125);

    // Every frame travels to the host to be drawn. gl_interop shows how to leave it on the device.
    clkit::save_animation(sample, frames, [&](std::size_t frame) {
        const float phase = (frame + 1.0F) / frames;
        ripple(each_vertex, mesh, phase);
        return view(verified_vertices(phase));
    });
}

#include <clkit/filters.hpp>
#include <clkit/sample.hpp>

#include <numbers>

#include "kernels.hpp"
#include "window.hpp"

namespace {

// Sharing is settled when a context is made, so the sample's own context will not do.
cl::Context sharing_context(const cl::Device& device, std::vector<cl_context_properties> properties) {
    const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
    properties.insert(properties.end(), {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform()), 0});
    try {
        return cl::Context(device, properties.data());
    } catch (const cl::Error& error) {
        if (error.err() != CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR && error.err() != CL_INVALID_OPERATION) throw;
        throw clkit::Unsupported("this device cannot share with the one that draws the window ({})",
                                 clkit::error_name(error.err()));
    }
}

}  // namespace

void run(clkit::Sample& sample) {
    const std::size_t n = sample.size(1024, 1 << 22), frames = sample.option("frames", 1);
    const auto objects = window::open(n, /*visible=*/sample.text_option("frames").has_value());
    const cl::Context context = sharing_context(sample.device, objects.sharing);
    cl::CommandQueue queue(context, sample.device);

    // OpenGL owns the memory, and OpenCL gets a second name for it.
    const cl::BufferGL vertices(context, CL_MEM_WRITE_ONLY, objects.vertex_buffer);
    const cl::ImageGL texture(context, CL_MEM_WRITE_ONLY, window::texture_2d, 0, objects.texture);
    const std::vector<cl::Memory> shared{vertices, texture};

    const cl::Program program(context, sample.program_text({kernels::draw}));
    program.build(sample.device, clkit::language_option(sample.info).c_str());
    cl::KernelFunctor<cl::BufferGL, float> move_vertices(program, "move_vertices");
    cl::KernelFunctor<cl::ImageGL, float> paint_backdrop(program, "paint_backdrop");

    // The two APIs take turns: each must have finished before the other begins.
    float phase = 0.25F;
    const auto compute = [&] {
        window::finish();
        queue.enqueueAcquireGLObjects(&shared);
        move_vertices(cl::EnqueueArgs(queue, cl::NDRange(n)), vertices, phase);
        paint_backdrop(cl::EnqueueArgs(queue, cl::NDRange(window::edge, window::edge)), texture, phase);
        queue.enqueueReleaseGLObjects(&shared);
        queue.finish();
    };
    for (std::size_t frame = 1; frame < frames; ++frame) {
        compute();
        if (!window::show()) break;
        phase = std::fmod(phase + 1.0F / 128, 2.0F);
    }
    sample.time("one frame", clkit::items(n, "vertex"), compute, window::poison_objects);

    // What counts is what OpenGL sees. An angle of up to 8 half turns, rounded 8 times, is off by 200 roundings.
    constexpr double pi = std::numbers::pi;
    const auto coordinate = [&](std::size_t i) {
        const std::size_t vertex = i / 2;
        const double angle = 2 * pi * vertex / n;
        return 0.8 * std::sin(i % 2 == 0 ? 3 * angle + pi * phase : 4 * angle);
    };
    sample.verify(window::read_vertices(), coordinate, clkit::Within{200 * clkit::roundoff<float>});
    const auto level = [&](std::size_t i) {
        const std::size_t column = i / 4 % window::edge, row = i / 4 / window::edge;
        const double x = 1.0 * column / window::edge, y = 1.0 * row / window::edge;
        return 255 * std::array{0.3 + 0.2 * std::sin(pi * (x + phase)), 0.1, 0.2 + 0.4 * y, 1.0}[i % 4];
    };
    sample.verify(window::read_texture(), level, clkit::image_rounding);
    clkit::save_picture(sample, window::snapshot);
}

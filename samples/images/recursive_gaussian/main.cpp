#include <clkit/filters.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"
#include "transpose.hpp"

void run(clkit::Sample& sample) {
    const std::size_t sigma = sample.option("sigma", 4, 1, 64);
    const auto picture = clkit::input_picture(sample, 256);
    const std::size_t width = picture.width, height = picture.height, n = picture.rgba.size();
    sample.require_room<float>({n, n, n});

    const cl::Buffer in = sample.upload(std::vector<float>(picture.rgba.begin(), picture.rgba.end()));
    const cl::Buffer between = sample.output<float>(n), out = sample.output<float>(n);
    clkit::ladders::Transpose transpose(sample);

    // The reference is a plain convolution with the true bell curve.
    const auto bell = clkit::gaussian_weights(sigma, 5 * sigma);
    const auto expected = clkit::filter_picture(picture, bell, bell);

    sample.for_each_variant([&](const std::string& variant) {
        const bool program_scope = variant == "program_scope";
        if (program_scope) sample.require(clkit::Feature::program_scope_globals);
        const cl::Program program = sample.build(kernels::deriche, program_scope ? "-DPROGRAM_SCOPE" : "");
        cl::KernelFunctor<cl::Buffer, float> prepare(program, "prepare");
        cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_int> blur_columns(program, "blur_columns");

        // With a program-scope variable the kernels get a null buffer.
        const cl::Buffer filter = program_scope ? cl::Buffer() : sample.output<cl_float4>(3);
        sample.time(variant, clkit::items(picture.pixels(), "pixel"), [&] {
            prepare(cl::EnqueueArgs(sample.queue, cl::NDRange(1)), filter, sigma);
            // Each channel is a column of its own. After the transpose, so is each channel of each row.
            blur_columns(cl::EnqueueArgs(sample.queue, cl::NDRange(4 * width)), in, between, filter, height);
            transpose.enqueue(sample.queue, between, out, 4 * width, height);
            blur_columns(cl::EnqueueArgs(sample.queue, cl::NDRange(4 * height)), out, between, filter, width);
            transpose.enqueue(sample.queue, between, out, height, 4 * width);
        });

        const auto result = sample.read<float>(out);
        clkit::save_picture(sample, [&] { return clkit::rounded_picture(width, height, result); });
        // The fit's weights miss the bell's by under 0.001 in all, half of it too much and half too little. In two
        // passes that moves a level by 0.001 * 255 at the worst.
        sample.verify(result, expected, clkit::Within{0.001 * 255});
    });
}

#include <clkit/filters.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"
#include "scan.hpp"
#include "transpose.hpp"

void run(clkit::Sample& sample) {
    const std::size_t radius = sample.option("radius", 4, 1, 100), span = 2 * radius + 1;
    const auto picture = clkit::input_picture(sample, 256);
    const std::size_t width = picture.width, height = picture.height;
    const std::size_t columns = width + span, rows = height + span;
    const std::uint64_t entries = std::uint64_t{4} * columns * rows;
    sample.require_room<cl_uint>({entries, entries, picture.pixels(), picture.pixels()});

    const cl::Buffer in = sample.upload(picture.rgba), out = sample.output<cl_uchar4>(picture.pixels());
    const cl::Buffer first = sample.output<cl_uint>(entries), second = sample.output<cl_uint>(entries);
    const cl::EnqueueArgs each_pixel(sample.queue, cl::NDRange(width, height));
    const auto work = clkit::items(picture.pixels(), "pixel");
    const cl::Program program = sample.build(kernels::box);
    using Pass = cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_int>;

    const std::vector<float> ones(span, 1);
    const auto sums = clkit::filter_picture(picture, ones, ones);  // exact, as they stay below 2^24

    sample.for_each_variant([&](const std::string& variant) {
        if (variant == "separable") {
            Pass sum_rows(program, "sum_rows"), sum_columns(program, "sum_columns");
            sample.time(variant, work, [&] {
                sum_rows(each_pixel, in, first, radius);
                sum_columns(each_pixel, first, out, radius);
            });
        } else {
            Pass spread(program, "spread"), look_up(program, "look_up");
            clkit::ladders::Scan scan(sample);
            clkit::ladders::Transpose transpose(sample);  // it only moves its 32-bit elements, so integers will do
            sample.time(variant, work, [&] {
                spread(cl::EnqueueArgs(sample.queue, cl::NDRange(columns, rows)), in, first, radius);
                scan.enqueue(sample.queue, first, second, entries);
                transpose.enqueue(sample.queue, second, first, columns, 4 * rows);
                scan.enqueue(sample.queue, first, second, entries);
                look_up(each_pixel, second, out, radius);
            });
        }
        // The area is odd, so one level alone lies within a half of each mean.
        clkit::verify_picture(
            sample, {width, height, sample.read<cl_uchar>(out)},
            [&](std::size_t i) { return double{sums[i]} / (span * span); }, clkit::Within{0.5});
    });
}

#include <clkit/filters.hpp>
#include <clkit/images.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

struct Pane {
    std::array<std::size_t, 3> origin, region;
    std::array<int, 4> colour;

    [[nodiscard]] bool covers(std::size_t x, std::size_t y) const {
        return x >= origin[0] && x < origin[0] + region[0] && y >= origin[1] && y < origin[1] + region[1];
    }
};

}  // namespace

void run(clkit::Sample& sample) {
    const auto picture = clkit::input_picture(sample, 256);
    const std::size_t width = picture.width, height = picture.height;
    const cl::Image2D photo = clkit::upload_image(sample, picture), sum = clkit::output_image(sample, width, height);
    const cl::Image2D overlay = clkit::output_image(sample, width, height, clkit::rgba8, CL_MEM_READ_ONLY);

    // A black ground, and three panes of coloured light, each over the one before.
    const std::array<std::size_t, 3> half{(width + 1) / 2, (height + 1) / 2, 1};
    const Pane panes[] = {{{0, 0, 0}, {width, height, 1}, {0, 0, 0, 0}},
                          {{width / 16, height / 16, 0}, half, {110, 0, 0, 0}},
                          {{width / 4, height / 4, 0}, half, {0, 70, 0, 0}},
                          {{width * 7 / 16, height * 7 / 16, 0}, half, {0, 20, 130, 0}}};

    cl::KernelFunctor<cl::Image2D, cl::Image2D, cl::Image2D> add(sample.build(kernels::add), "add");
    const auto launch = [&] {
        for (const auto& [origin, region, colour] : panes) {
            // The colour is four floats, as a kernel would write it, although the image stores bytes.
            const cl_float4 fill{{colour[0] / 255.0F, colour[1] / 255.0F, colour[2] / 255.0F, colour[3] / 255.0F}};
            sample.queue.enqueueFillImage(overlay, fill, origin, region);
        }
        add(cl::EnqueueArgs(sample.queue, cl::NDRange(width, height)), photo, overlay, sum);
    };
    sample.time("fill and add", clkit::items(picture.pixels(), "pixel"), launch, [&] {
        clkit::poison_image(sample, overlay);
        clkit::poison_image(sample, sum);
    });

    // Sums of whole levels are whole, so nothing is left to rounding.
    clkit::verify_picture(sample, clkit::download_picture(sample, sum), [&](std::size_t i) {
        const std::size_t x = i / 4 % width, y = i / 4 / width;
        int light = 0;
        for (const Pane& pane : panes) light = pane.covers(x, y) ? pane.colour[i % 4] : light;
        return std::min(picture.rgba[i] + light, 255);
    });
}

#include <clkit/picture.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

// A breadth-first search: for each pixel, 1 more than its steps from the seed, or 0 outside the region.
std::vector<cl_uint> flood(const clkit::Picture& picture, std::size_t seed, int tolerance) {
    std::vector<cl_uint> waves(picture.pixels());
    std::vector<std::size_t> queue{seed};
    waves[seed] = 1;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::size_t from = queue[next], width = picture.width, x = from % width;
        for (const std::size_t to : {from - width, from + width, from - (x > 0), from + (x + 1 < width)}) {
            const auto alike = [&](int c) {
                return std::abs(picture.rgba[4 * from + c] - picture.rgba[4 * to + c]) <= tolerance;
            };
            if (to >= waves.size() || waves[to] != 0 || !alike(0) || !alike(1) || !alike(2)) continue;
            waves[to] = waves[from] + 1;
            queue.push_back(to);
        }
    }
    return waves;
}

}  // namespace

void run(clkit::Sample& sample) {
    const int tolerance = sample.option("tolerance", 10, 0, 255);
    const auto picture = clkit::input_picture(sample, 256);
    const std::size_t width = picture.width, height = picture.height, n = picture.pixels();
    const cl_uint seed =
        sample.option("row", height / 3, 0, height - 1) * width + sample.option("column", width / 2, 0, width - 1);
    sample.require_room<cl_uint>({n, n, n, n, n});

    const cl::Buffer in = sample.upload(picture.rgba), count = sample.in_place(std::vector<cl_uint>{1});
    const cl::Buffer members = sample.in_place(std::vector<cl_uint>(n, seed));
    const cl::Buffer waves = sample.in_place(clkit::tabulate(n, [&](std::size_t i) -> cl_uint { return i == seed; }));
    const auto expected = flood(picture, seed, tolerance);
    const cl_uint last_wave = std::ranges::max(expected), size = n - std::ranges::count(expected, 0U);
    sample.note("the region has {} pixels, in {} waves", size, last_wave);

    sample.for_each_variant([&](const std::string& variant) {
        const bool on_device = variant == "device";
        if (on_device) sample.require(clkit::Feature::device_enqueue);
#if CL_TARGET_OPENCL_VERSION >= 200
        // Kernels can launch kernels only while the device has a default queue of its own.
        const auto device_queue =
            on_device ? cl::DeviceCommandQueue::makeDefault(sample.context, sample.device) : cl::DeviceCommandQueue();
#endif
        const auto options = fmt::format("-DTOLERANCE={} {}", tolerance, on_device ? "-DON_DEVICE" : "");
        cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl::Buffer, cl_int, cl_int, cl_uint, cl_uint, cl_uint>
            grow(sample.build(kernels::grow, options), "grow");
        const std::size_t group = on_device ? 1 : sample.group_size(grow.getKernel(), 256);

        sample.time(variant, clkit::items(size, "pixel"), [&] {
            for (cl_uint first = 0, last = 1, wave = 2; first < last; ++wave) {
                const cl::EnqueueArgs range(sample.queue, cl::NDRange(clkit::round_up(last - first, group)),
                                            cl::NDRange(group));
                grow(range, in, waves, members, count, width, height, first, last, wave);
                if (on_device) break;
                // Only the device knows how large the next wave is, so the host must wait and ask.
                first = last;
                sample.queue.enqueueReadBuffer(count, CL_TRUE, 0, sizeof last, &last);
                if (last > n) throw clkit::WrongResult("the device counts {} members among {} pixels", last, n);
            }
        });

        const auto result = sample.read<cl_uint>(waves);
        clkit::save_picture(sample, [&] {
            return clkit::paint(width, height, [&](std::size_t i) {
                const float grey = picture.rgba[4 * i + 1] / 400.0F, age = 1.0F * result[i] / last_wave;
                return result[i] == 0 ? clkit::Colour{grey, grey, grey}
                                      : clkit::colour_map(1 - std::floor(20 * age) / 26);
            });
        });
        sample.verify(result, expected);
    });
}

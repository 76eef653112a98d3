#include <clkit/picture.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

constexpr int rounds = 12, steps_in_round = 8;

// A ring that heats while its sensor, which lies on the ring, is below the target.
struct Burner {
    float target;
    std::vector<std::size_t> cells;
};

Burner ring(std::size_t width, std::size_t height, double x, double y, double radius, float target) {
    Burner burner{target,
                  {static_cast<std::size_t>(y * height) * width + static_cast<std::size_t>((x + radius) * width)}};
    for (std::size_t i = 0; i < width * height; ++i) {
        const std::size_t row = i / width;
        const double across = 1.0 * (i % width) / width - x, down = 1.0 * row / height - y;
        if (std::abs(std::sqrt(across * across + down * down) - radius) < 0.015) burner.cells.push_back(i);
    }
    return burner;
}

// The same rounds on the host, in a frame of cold cells, with the powers that the thermostat chose.
std::vector<double> replay(std::size_t width, std::size_t height, const std::vector<std::vector<float>>& powers) {
    const std::size_t pitch = width + 2;
    std::vector<double> plate(pitch * (height + 2)), next = plate;
    for (std::size_t step = 0; step < powers.size() * steps_in_round; ++step, plate.swap(next)) {
        for (std::size_t y = 0; y < height; ++y) {
            const float* power = &powers[step / steps_in_round][y * width];
            for (std::size_t x = 0, i = (y + 1) * pitch + 1; x < width; ++x, ++i) {
                next[i] =
                    0.2 * (plate[i] + plate[i - 1] + plate[i + 1] + plate[i - pitch] + plate[i + pitch]) + power[x];
            }
        }
    }
    return clkit::tabulate(width * height,
                           [&](std::size_t i) { return plate[(i / width + 1) * pitch + i % width + 1]; });
}

}  // namespace

void run(clkit::Sample& sample) {
    const std::size_t frames = sample.option("frames", 60, 1, 10000);
    const auto [width, height] = clkit::picture_size(sample, 128);
    const std::size_t n = width * height;
    sample.require_room<float>({n, n, n, rounds * n});
    const Burner burners[] = {ring(width, height, 0.33, 0.35, 0.19, 100), ring(width, height, 0.75, 0.3, 0.09, 60),
                              ring(width, height, 0.63, 0.73, 0.14, 80)};

    // The host reads and writes these as any vectors, with no map and no copy, whenever no kernel is using them.
    using Allocator = cl::SVMAllocator<float, cl::SVMTraitFine<>>;
    std::vector<float, Allocator> power(n, 0, Allocator(sample.context)), plate = power, other = power;

    cl::KernelFunctor<float*, float*, float*> conduct(sample.build(kernels::conduct), "conduct");
    const cl::EnqueueArgs each_cell(sample.queue, cl::NDRange(width, height));
    const auto play_round = [&] {
        for (const auto& [target, cells] : burners) {
            for (const std::size_t cell : cells) power[cell] = plate[cells[0]] < target ? 3 : 0;
        }
        for (int step = 0; step < steps_in_round; step += 2) {
            conduct(each_cell, power.data(), plate.data(), other.data());
            conduct(each_cell, power.data(), other.data(), plate.data());
        }
        sample.queue.finish();
    };

    std::vector<std::vector<float>> powers(rounds);
    const auto play_all = [&] {
        for (auto& chosen : powers) {
            play_round();
            chosen.assign(power.begin(), power.end());
        }
    };
    sample.time("conduct", clkit::items(rounds * steps_in_round * n, "cell"), play_all, [&] {
        std::ranges::fill(plate, 0);
        clkit::poison(other.data(), n * sizeof(float));
    });

    // Conduction never magnifies an error, and a step adds 8 roundings at most.
    const auto expected = replay(width, height, powers);
    const double hottest = std::ranges::max(expected);
    sample.verify(plate, expected, clkit::Within{rounds * steps_in_round * 8 * hottest * clkit::roundoff<float>});

    clkit::save_animation(sample, frames, [&](std::size_t) {
        play_round();
        return clkit::paint(width, height, [&](std::size_t i) { return clkit::colour_map(plate[i] / 110); });
    });
}

#include <clkit/plot.hpp>
#include <clkit/sample.hpp>

#include <bit>

#include "kernels.hpp"

namespace {

// For each dimension, a primitive polynomial as bits and its first direction numbers, from Joe and Kuo (2008).
constexpr std::array<cl_uint, 7> table[] = {{1},
                                            {3, 1},
                                            {7, 1, 3},
                                            {11, 1, 3, 1},
                                            {13, 1, 1, 1},
                                            {19, 1, 1, 3, 3},
                                            {25, 1, 3, 5, 13},
                                            {37, 1, 1, 5, 5, 17},
                                            {41, 1, 1, 5, 5, 5},
                                            {47, 1, 1, 7, 11, 19},
                                            {55, 1, 1, 5, 1, 1},
                                            {59, 1, 1, 1, 3, 11},
                                            {61, 1, 3, 5, 5, 31},
                                            {67, 1, 3, 3, 9, 7, 49},
                                            {91, 1, 1, 1, 15, 21, 21},
                                            {97, 1, 3, 1, 13, 27, 49}};

// 32 for each dimension: the table's own, and the rest by the polynomial's recurrence.
std::vector<cl_uint> direction_numbers() {
    std::vector<cl_uint> directions;
    for (const auto& row : table) {
        const int degree = std::bit_width(row[0]) - 1;
        for (int bit = 0; bit < 32; ++bit) {
            cl_uint next = (bit < degree ? row[1 + bit] : 1) << (31 - bit);
            if (degree > 0 && bit >= degree) {
                next = directions.end()[-degree] >> degree;
                for (int back = 1; back <= degree; ++back)
                    next ^= (row[0] >> (degree - back) & 1) * directions.end()[-back];
            }
            directions.push_back(next);
        }
    }
    return directions;
}

// What the points are for: cut an axis into 2^m equal parts, and the first 2^m points have one each.
bool is_evenly_spread(std::span<const cl_uint> coordinates) {
    std::vector<bool> taken(std::bit_floor(coordinates.size()));
    for (const std::uint64_t coordinate : coordinates.first(taken.size()))
        taken[coordinate * taken.size() >> 32] = true;
    return std::ranges::find(taken, false) == taken.end();
}

}  // namespace

void run(clkit::Sample& sample) {
    // Each dimension's row has room for whole vectors.
    const std::size_t n = sample.size(1 << 15), dimensions = sample.size_y(8, std::size(table)),
                      pitch = clkit::round_up(n, 4);
    sample.require_room<cl_uint>({std::uint64_t{pitch} * dimensions});
    const auto directions = direction_numbers();
    const cl::Buffer device_directions = sample.upload(directions), out = sample.output<cl_uint>(pitch * dimensions);

    // The host takes Antonov and Saleev's way, in which each point follows from the one before.
    std::vector<cl_uint> expected(pitch * dimensions);
    for (std::size_t d = 0; d < dimensions; ++d) {
        for (std::size_t i = 1; i < pitch; ++i)
            expected[d * pitch + i] = expected[d * pitch + i - 1] ^ directions[32 * d + std::countr_zero(i)];
    }

    const cl::Program program = sample.build(kernels::sobol);
    sample.for_each_variant([&](const std::string& variant) {
        cl::KernelFunctor<cl::Buffer, cl::Buffer> sobol(program, "sobol_" + variant);
        const cl::EnqueueArgs range(sample.queue, cl::NDRange(variant == "vector" ? pitch / 4 : pitch, dimensions));
        sample.time(variant, clkit::items(n * dimensions, "number"), [&] { sobol(range, device_directions, out); });

        const auto points = sample.read<cl_uint>(out);
        const auto axis = [&](std::size_t dimension) { return std::span(points).subspan(dimension * pitch, n); };
        clkit::save_picture(sample, [&] {
            const auto x = axis(std::max<std::size_t>(dimensions, 2) - 2), y = axis(dimensions - 1);
            const std::size_t shown = std::min<std::size_t>(n, 2048);
            return clkit::plot(256, 256, shown, [&](std::size_t i) {
                return clkit::Dot{x[i] * 0x1p-32, y[i] * 0x1p-32, clkit::colour_map(1 - 0.6 * i / shown),
                                  i < shown / 16 ? 2.2 : 1};
            });
        });
        sample.verify(points, expected);
        for (std::size_t d = 0; d < dimensions; ++d)
            sample.expect(is_evenly_spread(axis(d)), "the points are evenly spread");
    });
}

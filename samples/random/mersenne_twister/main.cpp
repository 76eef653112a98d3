#include <clkit/philox.hpp>
#include <clkit/sample.hpp>

#include <bit>

#include "kernels.hpp"

namespace {

// SFMT19937 as one long sequence of 32-bit numbers, of which the first 624 come from the seed.
std::vector<cl_uint> sfmt(cl_uint seed, std::size_t count) {
    constexpr cl_uint masks[] = {0xDFFFFFEF, 0xDDFECB7F, 0xBFFAFFFF, 0xBFFFFFF6};
    std::vector<cl_uint> x(624 + count, seed);
    for (cl_uint i = 1; i < 624; ++i) x[i] = 1812433253 * (x[i - 1] ^ x[i - 1] >> 30) + i;
    if (std::popcount((x[0] & 1) ^ (x[3] & 0x13C9E684)) % 2 == 0) x[0] ^= 1;
    for (std::size_t i = 624; i < x.size(); ++i) {
        const cl_uint carries = (i % 4 > 0 ? x[i - 625] >> 24 : 0) ^ (i % 4 < 3 ? x[i - 7] << 24 : 0);
        x[i] =
            x[i - 624] ^ x[i - 624] << 8 ^ (x[i - 136] >> 11 & masks[i % 4]) ^ x[i - 8] >> 8 ^ x[i - 4] << 18 ^ carries;
    }
    return {x.begin() + 624, x.end()};
}

}  // namespace

void run(clkit::Sample& sample) {
    const std::size_t n = sample.size(1 << 18), fours = clkit::divide_up(n, 4);
    sample.require_room<cl_uint>({4 * std::uint64_t{fours}, 4 * std::uint64_t{fours}});
    const cl::Buffer bits = sample.output<cl_uint4>(fours), normals = sample.output<cl_float4>(fours);

    const cl::Program program = sample.build({kernels::random, kernels::sfmt});
    cl::KernelFunctor<cl::Buffer, cl_uint, cl_uint> twist(program, "twist");
    cl::KernelFunctor<cl::Buffer, cl::Buffer> box_muller(program, "box_muller");

    // The first numbers that the generator's authors publish for the seed 1234.
    constexpr cl_uint published[] = {3440181298, 1564997079, 1510669302, 2930277156};
    twist(cl::EnqueueArgs(sample.queue, cl::NDRange(1)), bits, 1, 1234);
    sample.verify(sample.read<cl_uint>(bits, 4), published);

    // Seeding costs as much as 624 numbers, so each generator should give some thousands.
    const std::size_t group = sample.group_size(twist.getKernel(), 32);
    const std::size_t generators = clkit::round_up(clkit::divide_up(fours, 512), group);
    const auto first_seed = sample.generator.next<cl_uint>();
    sample.time("twist", clkit::items(n, "number"), [&] {
        twist(cl::EnqueueArgs(sample.queue, cl::NDRange(generators), cl::NDRange(group)), bits, fours, first_seed);
    });
    const auto streams = clkit::tabulate(
        generators, [&](std::size_t i) { return sfmt(first_seed + i, 4 * clkit::divide_up(fours, generators)); });
    const auto words = sample.read<cl_uint>(bits);
    sample.verify(words, [&](std::size_t i) { return streams[i / 4 % generators][i / 4 / generators * 4 + i % 4]; });

    const cl::Buffer in = sample.upload(words);
    sample.time("Box-Muller", clkit::items(n, "number"),
                [&] { box_muller(cl::EnqueueArgs(sample.queue, cl::NDRange(fours)), in, normals); });
    const auto expected = clkit::tabulate(fours, [&](std::size_t i) {
        return clkit::normal4({words[4 * i], words[4 * i + 1], words[4 * i + 2], words[4 * i + 3]});
    });
    // log and sqrt may be 3 ulps off and cospi 4, which makes 18 roundings in all. The host has an error near zeros.
    const auto values = sample.read<float>(normals, n);
    sample.verify(
        values, [&](std::size_t i) { return expected[i / 4][i % 4]; },
        clkit::Within{1e-14, 18 * clkit::roundoff<float>});

    // The count within one deviation is binomial. Six of its own deviations, and six more, are too many for chance.
    const double near_mean = std::ranges::count_if(values, [](float value) { return std::abs(value) < 1; });
    sample.note("{:.2f}% lie within one standard deviation", 100 * near_mean / n);
    sample.expect(std::abs(near_mean - n * std::erf(std::sqrt(0.5))) < 6 * std::sqrt(0.22 * n) + 6,
                  "68.27% lie within one deviation");
}

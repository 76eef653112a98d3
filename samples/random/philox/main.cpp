#include <clkit/philox.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

// The known answers that the generator's authors publish: for zeros, for ones, and for the digits of pi.
void verify_known_answers(clkit::Sample& sample, const cl::Program& program) {
    constexpr cl_uint counters[] = {0, 0, 0, 0, ~0U, ~0U, ~0U, ~0U, 0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344};
    constexpr cl_uint keys[] = {0, 0, ~0U, ~0U, 0xA4093822, 0x299F31D0};
    constexpr cl_uint known[] = {0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8, 0x408F276D, 0x41C83B0E,
                                 0xA20BC7C6, 0x6D5451FD, 0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1};
    const cl::Buffer device_counters = sample.upload(counters), device_keys = sample.upload(keys);
    const cl::Buffer answers = sample.output<cl_uint4>(3);
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer> answer(program, "answer");
    answer(cl::EnqueueArgs(sample.queue, cl::NDRange(3)), device_counters, device_keys, answers);
    sample.verify<cl_uint>(answers, known);
}

// Pearson's test on the top bytes. By chance the statistic is 255 +/- 23, and outside 120 to 450 once in 10^11 runs.
void verify_evenness(clkit::Sample& sample, std::span<const cl_uint> numbers) {
    if (numbers.size() < 256 * 64) return;
    std::array<double, 256> counts{};
    for (const cl_uint number : numbers) ++counts[number >> 24];
    const double even = numbers.size() / 256.0;
    double chi_squared = 0;
    for (const double count : counts) chi_squared += (count - even) * (count - even) / even;
    sample.note("chi-squared over 256 bins: {:.0f}", chi_squared);
    sample.expect(chi_squared > 120 && chi_squared < 450, "the numbers are as even as chance makes them");
}

}  // namespace

void run(clkit::Sample& sample) {
    const std::size_t n = sample.size(1 << 20), fours = clkit::divide_up(n, 4);
    const auto seed = sample.generator.next<cl_uint>();
    sample.require_room<cl_uint>({4 * std::uint64_t{fours}});
    const cl::Program program = sample.build({kernels::random, kernels::generate});
    verify_known_answers(sample, program);

    const cl::Buffer out = sample.output<cl_uint4>(fours);
    cl::KernelFunctor<cl::Buffer, cl_uint> generate(program, "generate");
    sample.time("generate", clkit::items(n, "number"),
                [&] { generate(cl::EnqueueArgs(sample.queue, cl::NDRange(fours)), out, seed); });

    const auto numbers = sample.read<cl_uint>(out, n);
    const auto expected = clkit::tabulate(fours, [&](std::size_t i) { return clkit::random_bits(seed, i, 0, 0); });
    sample.verify(numbers, [&](std::size_t i) { return expected[i / 4][i % 4]; });
    verify_evenness(sample, numbers);
}

#include <clkit/device_queue.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

std::vector<cl_uint> sieve(std::size_t largest) {
    std::vector<cl_uint> primes;
    std::vector<bool> is_multiple(largest + 1);
    for (std::uint64_t number = 2; number <= largest; ++number) {
        if (is_multiple[number]) continue;
        primes.push_back(number);
        for (auto multiple = number * number; multiple <= largest; multiple += number) is_multiple[multiple] = true;
    }
    return primes;
}

}  // namespace

void run(clkit::Sample& sample) {
    const auto largest = sample.size(100'000, 1 << 30);
    sample.require_room<cl_uint>({largest, largest});
    const cl::DeviceCommandQueue device_queue = clkit::default_device_queue(sample);
    const cl::Program program = sample.build(kernels::primes);
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint> pack(program, "pack");
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl_uint, cl::Buffer, cl::Buffer> gather(program, "gather");

    const auto group = sample.group_size(pack.getKernel(), sample.group_size(gather.getKernel(), 256));
    const auto parts = clkit::divide_up(largest + 1, group);
    const cl::Buffer packed = sample.output<cl_uint>(parts * group), counts = sample.output<cl_uint>(parts);
    const cl::Buffer primes = sample.output<cl_uint>(largest / 2 + 1), total = sample.output<cl_uint>(1);

    sample.time("extract", clkit::items(largest, "number"), [&] {
        pack(cl::EnqueueArgs(sample.queue, cl::NDRange(parts * group), cl::NDRange(group)), packed, counts, largest);
        gather(cl::EnqueueArgs(sample.queue, cl::NDRange(group), cl::NDRange(group)), packed, counts, parts, group,
               primes, total);
    });

    const auto expected = sieve(largest);
    sample.verify<cl_uint>(total, std::array{expected.size()});
    sample.verify(sample.read<cl_uint>(primes, expected.size()), expected);
    sample.note("{} primes up to {}", expected.size(), largest);
}

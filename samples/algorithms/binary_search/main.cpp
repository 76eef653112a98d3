#include <clkit/sample.hpp>

#include <numeric>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 20), key_count = sample.size_y(1 << 15);
    sample.require_room<cl_uint>({n, key_count, key_count});

    // Gaps of 0, 1 and 2 give values that repeat and values that are missing.
    auto sorted = sample.random<cl_uint>(n, 0, 2);
    std::partial_sum(sorted.begin(), sorted.end(), sorted.begin());
    auto keys = sample.random<cl_uint>(key_count, 0, sorted.back() + 1);
    keys.front() = 0;
    keys.back() = sorted.back() + 1;

    const cl::Buffer device_sorted = sample.upload(sorted), positions = sample.output<cl_uint>(key_count);
    cl::KernelFunctor<cl::Buffer, cl_uint, cl::Buffer, cl::Buffer> lower_bound(sample.build(kernels::search),
                                                                               "lower_bound");

    sample.for_each_variant([&](const std::string& order) {
        if (order == "ordered") std::ranges::sort(keys);  // neighbours then take nearly the same path
        const cl::Buffer device_keys = sample.upload(keys);
        sample.time(order, clkit::items(key_count, "key"), [&] {
            lower_bound(cl::EnqueueArgs(sample.queue, cl::NDRange(key_count)), device_sorted, n, device_keys,
                        positions);
        });
        sample.verify<cl_uint>(positions, clkit::tabulate(key_count, [&](std::size_t i) {
                                   return std::ranges::lower_bound(sorted, keys[i]) - sorted.begin();
                               }));
    });
}

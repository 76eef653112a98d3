#include <clkit/device_queue.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 20), key_count = sample.size_y(64, 1024);  // each key takes room in the queue
    sample.require_room<cl_uint>({n});

    // Position i holds 2i or 2i + 1, so half of all keys miss, and the answer needs no search.
    auto sorted = sample.random<cl_uint>(n, 0, 1);
    for (std::size_t i = 0; i < n; ++i) sorted[i] += 2 * i;
    auto keys = sample.random<cl_uint>(key_count, 0, 2 * n - 1);
    keys.front() = sorted.front();
    keys.back() = sorted.back();
    const cl::Buffer device_sorted = sample.upload(sorted), device_keys = sample.upload(keys);
    const cl::Buffer positions = sample.output<cl_int>(key_count);

    const cl::DeviceCommandQueue device_queue = clkit::default_device_queue(sample);
    cl::KernelFunctor<cl::Buffer, cl_uint, cl::Buffer, cl::Buffer> search(sample.build(kernels::search), "search");

    // A kernel counts as finished only when all of its descendants are.
    sample.time("search", clkit::items(key_count, "key"), [&] {
        search(cl::EnqueueArgs(sample.queue, cl::NDRange(key_count)), device_sorted, n, device_keys, positions);
    });
    const auto found = sample.read<cl_int>(positions);
    sample.expect(std::ranges::count(found, -2) == 0, "the device's queue has room for every launch; try a smaller -y");
    sample.verify(
        found, [&](std::size_t i) { return sorted[keys[i] / 2] == keys[i] ? static_cast<cl_int>(keys[i] / 2) : -1; });
}

#include <clkit/device_queue.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    constexpr cl_uint unseen = UINT32_MAX;
    const auto n = sample.size(1 << 15, 1 << 28);
    sample.require_room<cl_uint>({n, n, n, n, n, 4 * n});

    // Most vertices have a few edges, and one in 512 is a hub. Some cannot be reached.
    std::vector<cl_uint> starts{0};
    for (std::size_t v = 0; v < n; ++v)
        starts.push_back(starts.back() + (v % 512 == 0 ? 256 : sample.generator.next<cl_uint>(0, 4)));
    const auto targets = sample.random<cl_uint>(starts.back(), 0, n - 1);
    const cl::Buffer device_starts = sample.upload(starts), device_targets = sample.upload(targets);
    const cl::Buffer distances = sample.in_place(std::vector(n, unseen)), next_size = sample.in_place<cl_uint>({0});

    const cl::DeviceCommandQueue device_queue = clkit::default_device_queue(sample);
    const cl::Program program = sample.build(kernels::expand);
    cl::KernelFunctor<cl::Pipe, cl::Buffer, cl::Buffer> start(program, "start");
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Pipe, cl::Pipe, cl::Buffer, cl::Buffer, cl_uint> expand(program,
                                                                                                          "expand");

    // A kernel may not both read and write one pipe, so the host swaps two of them after each level.
    cl::Pipe frontier(sample.context, sizeof(cl_uint), n), next(sample.context, sizeof(cl_uint), n);
    sample.time("search", clkit::items(targets.size(), "edge"), [&] {
        start(cl::EnqueueArgs(sample.queue, cl::NDRange(1)), next, next_size, distances);
        std::size_t reached = 0;
        for (cl_uint distance = 1;; ++distance) {
            const cl_uint size = sample.read<cl_uint>(next_size)[0];
            if (size == 0) break;
            if (size > n - reached) throw clkit::WrongResult("the search reached more vertices than there are");
            reached += size;
            std::swap(frontier, next);
            sample.queue.enqueueFillBuffer(next_size, cl_uint{0}, 0, sizeof(cl_uint));
            expand(cl::EnqueueArgs(sample.queue, cl::NDRange(size)), device_starts, device_targets, frontier, next,
                   next_size, distances, distance);
        }
    });

    std::vector<cl_uint> expected(n, unseen), order{0};
    expected[0] = 0;
    for (std::size_t i = 0; i < order.size(); ++i) {
        const cl_uint from = order[i];
        for (const cl_uint to : std::span(targets).subspan(starts[from], starts[from + 1] - starts[from])) {
            if (expected[to] == unseen) expected[order.emplace_back(to)] = expected[from] + 1;
        }
    }
    sample.verify<cl_uint>(distances, expected);
    sample.note("{} of {} vertices are within {} steps", order.size(), n, expected[order.back()]);
}

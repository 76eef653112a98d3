// The ceilings on moving data: within the device, to it and from it, and the time of a launch.

#include <clkit/passes.hpp>
#include <clkit/text.hpp>

#include <memory>
#include <numeric>

#include "bench/tasks/task.hpp"
#include "kernels.hpp"

namespace clkit::bench {
namespace {

// Element i of every array here. Zeros, or any short pattern, might be compressed on their way.
constexpr cl_uint factor = 2654435761U;
cl_uint element(std::size_t i) { return static_cast<cl_uint>(i) * factor; }

// As in streams.cl.
struct Walk {
    std::size_t width, group, steps, streams;

    [[nodiscard]] Groups groups(std::size_t n) const { return {n / (width * group * steps * streams), group}; }
};

cl::Program build(Target& target, const Walk& walk) {
    return target.build({kernels::lanes, kernels::streams},
                        fmt::format("-DREAL=uint -DWIDTH={} -DGROUP={} -DSTEPS={} -DSTREAMS={}", walk.width, walk.group,
                                    walk.steps, walk.streams));
}

// GPUs want neighbouring work-items at neighbouring addresses, and CPUs one work-item on long stretches.
std::vector<Walk> walks(const Rig& rig, std::size_t steps_on_gpus) {
    const std::size_t group = fitting_group(rig.target.info), steps = rig.is_quick ? 4 : 4096;
    if (rig.target.info.is_cpu()) return {{16, 1, steps, 1}, {16, 1, steps / 4, 4}, {4, group, 4, 1}};
    return {{4, group, rig.is_quick ? 1 : steps_on_gpus, 1}, {4, group, rig.is_quick ? 4 : 4 * steps_on_gpus, 1}};
}

cl::Buffer filled_array(Target& target, const cl::Program& program, std::size_t n) {
    const cl::Buffer array(target.context, CL_MEM_READ_WRITE, n * sizeof(cl_uint));
    cl::Kernel fill(program, "fill");
    launch(target.queue, fill, cl::NDRange(n), cl::NullRange, array, factor);
    return array;
}

// A GPU's pass over memory is so short that the launch would count. Several in a row hide it.
Task passes(const Rig& rig, std::size_t n, std::size_t arrays, std::function<void()> pass,
            std::function<void()> verify) {
    const std::size_t count = rig.target.info.is_gpu() && !rig.is_quick ? 20 : 1;
    return {.size = format_bytes(4.0 * n),
            .work = bytes(4.0 * n * arrays * count),
            .launch =
                [count, pass = std::move(pass)] {
                    for (std::size_t i = 0; i < count; ++i) pass();
                },
            .verify = std::move(verify)};
}

Task read_task(Rig& rig) {
    Target& target = rig.target;
    const std::size_t n = rig.array_length(1 << 29);
    cl::Buffer in;
    std::vector<Task> candidates;
    for (const Walk& walk : walks(rig, 32)) {
        cl::Kernel kernel(build(target, walk), "read_all");
        if (in() == nullptr) in = filled_array(target, kernel.getInfo<CL_KERNEL_PROGRAM>(), n);
        const Groups groups = walk.groups(n);
        const cl::Buffer sums = rig.output<cl_uint>(groups.count * groups.size);
        const auto verify = [=, &rig] {
            const auto parts = rig.read<cl_uint>(sums);
            const cl_uint expected = element(static_cast<cl_uint>(std::uint64_t{n} * (n - 1) / 2));
            rig.expect(std::reduce(parts.begin(), parts.end()) == expected, "the values read add up to those written");
        };
        candidates.push_back(
            passes(rig, n, 1, [=, &target]() mutable { launch(target.queue, kernel, groups, in, sums); }, verify));
    }
    return rig.fastest(candidates);
}

Task copy_task(Rig& rig) {
    Target& target = rig.target;
    const std::size_t n = rig.array_length();
    const cl::Buffer out = rig.output<cl_uint>(n);
    const auto verify = [=, &rig] { rig.verify(rig.read<cl_uint>(out), element); };
    cl::Buffer in;
    std::vector<Task> candidates;
    for (const Walk& walk : walks(rig, 1)) {
        cl::Kernel kernel(build(target, walk), "copy_all");
        if (in() == nullptr) in = filled_array(target, kernel.getInfo<CL_KERNEL_PROGRAM>(), n);
        const auto pass = [=, &target]() mutable { launch(target.queue, kernel, walk.groups(n), in, out); };
        candidates.push_back(passes(rig, n, 2, pass, verify));
    }
    candidates.push_back(
        passes(rig, n, 2, [=, &target] { target.queue.enqueueCopyBuffer(in, out, 0, 0, 4 * n); }, verify));
    return rig.fastest(candidates);
}

// Ordinary memory, or the driver's own, which it can pin and hand to the device's copy engine.
std::shared_ptr<cl_uint[]> host_array(Target& target, std::size_t n, bool is_pinned) {
    if (!is_pinned) return std::make_shared<cl_uint[]>(n);
    const cl::Buffer buffer(target.context, CL_MEM_ALLOC_HOST_PTR, 4 * n);
    void* mapped = target.queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, 4 * n);
    return {static_cast<cl_uint*>(mapped), [buffer, queue = target.queue](cl_uint* memory) {
                // The C calls, since a deleter must not throw.
                clEnqueueUnmapMemObject(queue(), buffer(), memory, 0, nullptr, nullptr);
                clFinish(queue());
            }};
}

Task transfer_task(Rig& rig, bool is_upload, bool is_pinned) {
    Target& target = rig.target;
    const std::size_t n = rig.array_length(1 << 26);
    const auto host = host_array(target, n, is_pinned);
    for (std::size_t i = 0; i < n; ++i) host[i] = element(i);
    Task task{.size = format_bytes(4.0 * n), .work = bytes(4.0 * n)};

    if (is_upload) {
        const cl::Buffer to = rig.output<cl_uint>(n);
        task.launch = [=, &target] { target.queue.enqueueWriteBuffer(to, CL_TRUE, 0, 4 * n, host.get()); };
        task.verify = [=, &rig] { rig.verify(rig.read<cl_uint>(to), element); };
    } else {
        const cl::Buffer from = target.upload(std::span(host.get(), n));
        poison(host.get(), 4 * n);
        task.launch = [=, &target] { target.queue.enqueueReadBuffer(from, CL_TRUE, 0, 4 * n, host.get()); };
        task.verify = [=, &rig] { rig.verify(std::span<const cl_uint>(host.get(), n), element); };
    }
    return task;
}

// From the enqueue of a tiny kernel until the host knows that it has run.
Task latency_task(Rig& rig) {
    Target& target = rig.target;
    cl::Kernel fill(build(target, walks(rig, 1).front()), "fill");
    const cl::Buffer out = rig.output<cl_uint>(2);
    return {
        .size = "2 work-items",
        .work = items(1, "launch"),
        .launch = [=, &target]() mutable { launch(target.queue, fill, cl::NDRange(2), cl::NullRange, out, factor); },
        .verify = [=, &rig] { rig.verify(rig.read<cl_uint>(out), element); }};
}

}  // namespace

Task memory_task(std::string_view name, Rig& rig) {
    if (name == "memory_read") return read_task(rig);
    if (name == "memory_copy") return copy_task(rig);
    if (name == "launch_latency") return latency_task(rig);
    return transfer_task(rig, name.starts_with("upload"), name.ends_with("pinned"));
}

}  // namespace clkit::bench

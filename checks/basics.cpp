// What bare `clkit` asks of each device.

#include <algorithm>
#include <numeric>

#include "checks/check.hpp"

namespace clkit::checks {
namespace {

constexpr std::size_t count = 64;

void add_vectors(Run& run) {
    const auto a = run.random.values<cl_int>(count, -1000, 1000), b = run.random.values<cl_int>(count, -1000, 1000);
    const cl::Buffer sum = run.output<cl_int>(count);
    run.launch(run.kernel("add"), count, cl::NullRange, run.upload(a), run.upload(b), sum);
    run.compare("the sum", run.read<cl_int>(sum), [&](std::size_t i) { return a[i] + b[i]; });
}

void multiply_doubles(Run& run) {
    const auto whole = run.random.values<cl_int>(count);
    const auto pairs = run.random.values<double>(2 * count);
    const cl::Buffer products = run.output<double>(count);
    run.launch(run.kernel("multiply"), count, cl::NullRange, run.upload(whole), run.upload(pairs), products);
    run.compare("the product", run.read<double>(products),
                [&](std::size_t i) { return std::max(pairs[2 * i] * whole[i], pairs[2 * i + 1] * whole[i]); });
}

void add_atomically(Run& run) {
    const auto amounts = run.random.values<cl_int>(count, 1, 1000);
    const cl::Buffer total = run.in_out(std::array{0}), float_total = run.in_out(std::array{0});
    run.launch(run.kernel("count"), count, cl::NullRange, run.upload(amounts), total, float_total);
    const int sum = std::accumulate(amounts.begin(), amounts.end(), 0);
    run.compare("the total of atomic_add", run.read<cl_int>(total), std::array{sum});
    run.compare("the total of atomic_cmpxchg", run.read<float>(float_total), std::array{static_cast<float>(sum)});
}

void share_memory([[maybe_unused]] Run& run) {
#if CL_TARGET_OPENCL_VERSION >= 200
    const auto values = run.random.values<cl_int>(count, 1, 1000);
    constexpr std::size_t size = count * sizeof(cl_int);
    auto* shared = static_cast<cl_int*>(clSVMAlloc(run.context(), CL_MEM_READ_WRITE, size, 0));
    if (shared == nullptr) run.fail("clSVMAlloc gives memory", "a null pointer");
    run.queue.enqueueMapSVM(shared, CL_TRUE, CL_MAP_WRITE, size);
    std::ranges::copy(values, shared);
    run.queue.enqueueUnmapSVM(shared);
    run.launch(run.kernel("negate"), count, cl::NullRange, shared);
    run.queue.enqueueMapSVM(shared, CL_TRUE, CL_MAP_READ, size);
    run.compare("shared memory", std::span(shared, count), [&](std::size_t i) { return -values[i]; });
    run.queue.enqueueUnmapSVM(shared);
    run.queue.finish();
    clSVMFree(run.context(), shared);
#endif
}

void add_checks(Registry& registry) {
    const Batch* batch = registry.batch({.name = "basics"});
    const auto add = [&](const std::string& name, const char* summary, const Needs& needs, void (*body)(Run&)) {
        registry.add({"basics/" + name, summary, needs, batch, kernel_text("basics.cl", name), body});
    };
    add("kernel", "add two vectors", {}, add_vectors);
    add("fp64", "convert int to double and multiply a double2", {{Feature::fp64}}, multiply_doubles);
    add("atomics", "add integers with atomic_add and floats with atomic_cmpxchg", {}, add_atomically);
    add("svm", "map shared virtual memory and use it in a kernel", {{Feature::svm}}, share_memory);
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks

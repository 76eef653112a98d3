// The tuned rung of each ladder, at a size that suits the device.

#include <bit>
#include <memory>

#include "bench/tasks/task.hpp"
#include "blur.hpp"
#include "blur_problem.hpp"
#include "compact.hpp"
#include "compact_problem.hpp"
#include "fft.hpp"
#include "fft_problem.hpp"
#include "histogram.hpp"
#include "histogram_problem.hpp"
#include "matmul.hpp"
#include "matmul_problem.hpp"
#include "matvec.hpp"
#include "matvec_problem.hpp"
#include "nbody.hpp"
#include "nbody_problem.hpp"
#include "radix_sort.hpp"
#include "radix_sort_problem.hpp"
#include "reduction.hpp"
#include "reduction_problem.hpp"
#include "saxpy.hpp"
#include "saxpy_problem.hpp"
#include "scan.hpp"
#include "scan_problem.hpp"
#include "transpose.hpp"
#include "transpose_problem.hpp"

namespace clkit::bench {
namespace {

using namespace ladders;

// A ladder's rung and its problem, which a task's functions share.
template <typename Rung, typename Problem>
struct Parts {
    explicit Parts(Rig& chosen, const auto&... sizes)
        : rig(chosen), rung(rig.target), problem(rig.target, rig.generator, sizes...) {}

    Rig& rig;
    Rung rung;
    Problem problem;
};

template <typename Rung, typename Problem>
auto prepare(Rig& rig, const auto&... sizes) {
    return std::make_shared<Parts<Rung, Problem>>(rig, sizes...);
}

// Completes a task that has its size and its bounds. `arguments` follow the queue in the rung's enqueue().
template <typename... Results>
Task finish(Task task, const auto& parts, const std::tuple<Results...>& results, const auto&... arguments) {
    task.work = parts->problem.work;
    if (task.bytes == 0) task.bytes = task.work.amount;
    task.launch = [=] { parts->rung.enqueue(parts->rig.target.queue, arguments...); };
    std::apply(
        [&](const auto&... buffers) {
            task.results = {buffers...};
            task.verify = [=] { parts->problem.verify(parts->rig, buffers...); };
        },
        results);
    return task;
}

// For work that grows faster than its data: 0 for a quick run, then 1 to 3 from a small CPU to a large GPU.
std::size_t strength(const Rig& rig) {
    const DeviceInfo& device = rig.target.info;
    if (rig.is_quick) return 0;
    if (device.is_cpu()) return device.compute_units < 16 ? 1 : 2;
    return device.compute_units < 40 || device.unified_memory ? 2 : 3;
}

// Two powers of two, as near to a square as can be.
std::pair<std::size_t, std::size_t> rectangle(std::size_t area) {
    const std::size_t height = std::size_t{1} << std::countr_zero(area) / 2;
    return {area / height, height};
}

template <typename T>
Task matmul(Rig& rig) {
    if (std::same_as<T, double>) rig.target.require(Feature::fp64);
    std::size_t n = std::array<std::size_t, 4>{64, 1024, 2048, 4096}[strength(rig)];
    while (!rig.is_quick && n * n * sizeof(T) > 4 * rig.array_length()) n /= 2;
    const auto parts = prepare<Matmul<T>, MatmulProblem<T>>(rig, n, n, n);
    const cl::Buffer c = rig.output<T>(n * n);
    const char* units = std::same_as<T, float>                   ? "fp32"
                        : parts->rung.rung_for(n, n, n) == "mma" ? "fp64_matrix"
                                                                 : "fp64";
    return finish({fmt::format("{0}x{0}x{0}", n), {}, 3.0 * n * n * sizeof(T), 2.0 * n * n * n, units}, parts,
                  std::tuple(c), parts->problem.a, parts->problem.b, c, n, n, n);
}

Task nbody(Rig& rig) {
    const std::size_t n = std::array<std::size_t, 4>{128, 1 << 13, 1 << 15, 1 << 16}[strength(rig)];
    const auto parts = prepare<Nbody, NbodyProblem>(rig, n);
    const cl::Buffer bodies = rig.output<float>(4 * n), velocities = rig.output<float>(4 * n);
    return finish({std::to_string(n), {}, 64.0 * n, parts->problem.work.amount, "fp32"}, parts,
                  std::tuple(bodies, velocities), parts->problem.bodies, parts->problem.velocities, bodies, velocities,
                  n);
}

Task matvec(Rig& rig) {
    const auto [columns, rows] = rectangle(rig.array_length());
    const auto parts = prepare<Matvec, MatvecProblem>(rig, rows, columns);
    const cl::Buffer y = rig.output<float>(rows);
    return finish({fmt::format("{}x{}", rows, columns), {}, 0, 2.0 * rows * columns, "fp32"}, parts, std::tuple(y),
                  parts->problem.a, parts->problem.x, y, rows, columns);
}

Task transpose(Rig& rig) {
    const auto [width, height] = rectangle(rig.array_length());
    const auto parts = prepare<Transpose, TransposeProblem>(rig, width, height);
    const cl::Buffer out = rig.output<float>(width * height);
    return finish({fmt::format("{}x{}", width, height)}, parts, std::tuple(out), parts->problem.in, out, width, height);
}

Task saxpy(Rig& rig) {
    const std::size_t n = rig.array_length();
    const auto parts = prepare<Saxpy, SaxpyProblem>(rig, n);
    const cl::Buffer y = rig.in_place(parts->problem.initial_y);
    return finish({std::to_string(n), {}, 0, 2.0 * n, "fp32"}, parts, std::tuple(y), parts->problem.a, parts->problem.x,
                  y, n);
}

Task reduction(Rig& rig) {
    const std::size_t n = rig.array_length();
    const auto parts = prepare<Reduction, ReductionProblem>(rig, n);
    const cl::Buffer sum = rig.output<float>(1);
    return finish({std::to_string(n), {}, 0, 1.0 * n, "fp32"}, parts, std::tuple(sum), parts->problem.in, sum, n);
}

Task scan(Rig& rig) {
    const std::size_t n = rig.array_length();
    const auto parts = prepare<Scan, ScanProblem>(rig, n);
    const cl::Buffer out = rig.output<cl_uint>(n);
    return finish({std::to_string(n)}, parts, std::tuple(out), parts->problem.in, out, n);
}

Task compact(Rig& rig) {
    const std::size_t n = rig.array_length();
    const auto parts = prepare<Compact, CompactProblem>(rig, n);
    const cl::Buffer out = rig.output<cl_uint>(n), count = rig.output<cl_uint>(1);
    return finish({std::to_string(n), {}, 6.0 * n}, parts, std::tuple(out, count), parts->problem.in, out, count, n,
                  parts->problem.limit);
}

Task radix_sort(Rig& rig) {
    const std::size_t n = rig.array_length() / 2;
    const auto parts = prepare<RadixSort, RadixSortProblem>(rig, n);
    const cl::Buffer out = rig.output<cl_uint>(n);
    // Four passes of eight bits, each with a read and a write of every key.
    return finish({std::to_string(n), {}, 32.0 * n}, parts, std::tuple(out), parts->problem.in, out, n);
}

Task histogram(Rig& rig) {
    const std::size_t n = 4 * rig.array_length();
    const auto parts = prepare<Histogram, HistogramProblem>(rig, n);
    const cl::Buffer bins = rig.output<cl_uint>(Histogram::levels);
    return finish({std::to_string(n)}, parts, std::tuple(bins), parts->problem.pixels, bins, n);
}

Task blur(Rig& rig) {
    const auto [width, height] = rectangle(rig.array_length());
    const Planes planes{width, height};
    const auto parts = prepare<Blur, BlurProblem>(rig, planes);
    const cl::Buffer out = rig.output<float>(planes.values());
    const double operations = 4.0 * (2 * Blur::usual_radius + 1) * planes.values();
    return finish({fmt::format("{}x{}", width, height), {}, 0, operations, "fp32"}, parts, std::tuple(out),
                  parts->problem.in, out, planes);
}

Task fft(Rig& rig) {
    const std::size_t length = 1024, batch = rig.array_length() / 2 / length;
    const auto parts = prepare<Fft, FftProblem>(rig, length, batch);
    const cl::Buffer out = rig.output<float>(2 * length * batch);
    const double operations = 5.0 * length * std::countr_zero(length) * batch;
    return finish({fmt::format("{}x{}", length, batch), {}, 0, operations, "fp32"}, parts, std::tuple(out),
                  parts->problem.in, out, length, batch);
}

}  // namespace

Task workload_task(std::string_view name, Rig& rig) {
    constexpr std::pair<std::string_view, Task (*)(Rig&)> makers[] = {{"matmul", matmul<float>},
                                                                      {"matmul_double", matmul<double>},
                                                                      {"nbody", nbody},
                                                                      {"matvec", matvec},
                                                                      {"transpose", transpose},
                                                                      {"saxpy", saxpy},
                                                                      {"reduction", reduction},
                                                                      {"scan", scan},
                                                                      {"compact", compact},
                                                                      {"radix_sort", radix_sort},
                                                                      {"histogram", histogram},
                                                                      {"blur", blur},
                                                                      {"fft", fft}};
    for (const auto& [known, make] : makers) {
        if (known == name) return make(rig);
    }
    throw UsageError("there is no workload called {}", name);
}

}  // namespace clkit::bench

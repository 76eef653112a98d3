#include <clkit/sample.hpp>

#include <queue>

#include "kernels.hpp"

namespace {

constexpr cl_uint no_path = INT32_MAX;  // two of these add up without overflow
constexpr std::size_t degree = 3;

// Dijkstra's algorithm from one vertex. Vertex v has the edges from `degree * v` on.
void fill_row(std::span<cl_uint> row, cl_uint source, const std::vector<cl_uint>& targets,
              const std::vector<cl_uint>& lengths) {
    std::priority_queue<std::pair<cl_uint, cl_uint>, std::vector<std::pair<cl_uint, cl_uint>>, std::greater<>> nearest;
    row[source] = 0;
    nearest.emplace(0, source);
    while (!nearest.empty()) {
        const auto [distance, vertex] = nearest.top();
        nearest.pop();
        for (std::size_t edge = degree * vertex; edge < degree * (vertex + 1); ++edge) {
            if (distance + lengths[edge] >= row[targets[edge]]) continue;
            row[targets[edge]] = distance + lengths[edge];
            nearest.emplace(row[targets[edge]], targets[edge]);
        }
    }
}

}  // namespace

void run(clkit::Sample& sample) {
    const auto n = sample.size(160, 46'340);  // the square must fit in 31 bits
    sample.require_room<cl_uint>({n * n, n * n});

    // With few edges, paths are long and some pairs have none.
    const auto targets = sample.random<cl_uint>(degree * n, 0, n - 1),
               lengths = sample.random<cl_uint>(degree * n, 1, 100);
    std::vector<cl_uint> direct(n * n, no_path);
    for (std::size_t v = 0; v < n; ++v) direct[v * n + v] = 0;
    for (std::size_t edge = 0; edge < targets.size(); ++edge) {
        cl_uint& entry = direct[edge / degree * n + targets[edge]];
        entry = std::min(entry, lengths[edge]);
    }
    const cl::Buffer distances = sample.in_place(direct);

    cl::KernelFunctor<cl::Buffer, cl_uint, cl_uint> relax(sample.build(kernels::relax), "relax");
    const auto group = sample.group_size(relax.getKernel(), 64);
    const cl::EnqueueArgs range(sample.queue, cl::NDRange(clkit::round_up(n, group), n), cl::NDRange(group, 1));
    sample.time("all pairs", clkit::items(std::uint64_t{n} * n * n, "update"), [&] {
        for (cl_uint pivot = 0; pivot < n; ++pivot) relax(range, distances, n, pivot);
    });

    std::vector<cl_uint> expected(n * n, no_path);
    clkit::parallel_for(n, [&](std::size_t first, std::size_t last) {
        for (std::size_t v = first; v < last; ++v) fill_row({&expected[v * n], n}, v, targets, lengths);
    });
    sample.verify<cl_uint>(distances, expected);
    sample.note("{} of {} pairs have no path", std::ranges::count(expected, no_path), n * n);
}

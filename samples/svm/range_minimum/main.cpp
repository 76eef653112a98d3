#include <clkit/sample.hpp>
#include <clkit/svm_array.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 16), queries = sample.size_y(8, 1 << 16);
    const auto values = sample.random<cl_uint>(n, 0, UINT32_MAX - 1);
    const clkit::SvmArray<cl_uint> shared(sample, n);
    sample.queue.enqueueMapSVM(shared.data(), CL_TRUE, CL_MAP_WRITE, shared.size_bytes());
    std::ranges::copy(values, shared.begin());
    sample.queue.enqueueUnmapSVM(shared.data());

    // Long ranges and short ones: in a short one, a single element too many or too few shows.
    std::vector<std::size_t> firsts(queries), lengths(queries);
    std::vector<cl_uint> expected(queries);
    std::uint64_t elements = 0;
    for (std::size_t q = 0; q < queries; ++q) {
        firsts[q] = sample.generator.next<std::size_t>(0, n - 1);
        lengths[q] = sample.generator.next<std::size_t>(1, std::min(n - firsts[q], q % 2 == 0 ? n : 3));
        expected[q] = std::ranges::min(std::span(values).subspan(firsts[q], lengths[q]));
        elements += lengths[q];
    }
    const cl::Buffer minima = sample.in_place(std::vector<cl_uint>(queries, UINT32_MAX));
    const cl::Program program = sample.build(kernels::minimum);

    sample.for_each_variant([&](const std::string& way) {
        if (way == "non_uniform") sample.require(clkit::Feature::non_uniform_groups);
        cl::KernelFunctor<cl_uint*, cl_uint, cl::Buffer, cl_uint> minimum(program, way);
        const auto group = sample.group_size(minimum.getKernel(), 256);

        sample.time(way, clkit::items(elements), [&] {
            for (std::size_t q = 0; q < queries; ++q) {
                const cl::NDRange items(way == "guarded" ? clkit::round_up(lengths[q], group) : lengths[q]);
                // Any address within the allocation will do. A sub-buffer would have to start on a boundary.
                minimum(cl::EnqueueArgs(sample.queue, items, cl::NDRange(group)), &shared[firsts[q]], lengths[q],
                        minima, q);
            }
        });
        sample.verify<cl_uint>(minima, expected);
    });
}

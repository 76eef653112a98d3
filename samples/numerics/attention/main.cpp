#include <clkit/sample.hpp>

#include <numeric>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto query_count = sample.size(sample.info.is_gpu() ? 8192 : 256), key_count = sample.size_y(256, 1 << 16);
    const auto depth = sample.size_z(32, 128);  // a work-item keeps two such vectors in registers
    const std::uint64_t out_length = std::uint64_t{query_count} * depth;
    sample.require_room<float>({out_length, out_length, key_count * depth, key_count * depth});
    // Scores spread widely, so that a few keys get most of the attention and each answer is distinct.
    const auto queries = sample.random<float>(out_length, -8, 8), keys = sample.random<float>(key_count * depth);
    const auto values = sample.random<float>(key_count * depth);

    // The definition as it stands. These scores cannot overflow a double.
    const double scale = 1 / std::sqrt(depth);
    std::vector<double> expected(out_length);
    clkit::parallel_for(query_count, [&](std::size_t first, std::size_t last) {
        for (std::size_t q = first; q < last; ++q) {
            const std::vector<double> query(&queries[q * depth], queries.data() + (q + 1) * depth);
            const std::span answer(&expected[q * depth], depth);
            double weights = 0;
            for (std::size_t k = 0; k < key_count; ++k) {
                const double weight =
                    std::exp(scale * std::transform_reduce(query.begin(), query.end(), &keys[k * depth], 0.0));
                weights += weight;
                for (std::size_t d = 0; d < depth; ++d) answer[d] += weight * values[k * depth + d];
            }
            for (double& element : answer) element /= weights;
        }
    });
    // An answer is a weighted mean of values within 1, so it is off by at most twice a weight's relative error. That
    // comes from the score, a sum of `depth` terms of at most 8 * scale, and from at most 8 roundings for each key.
    const double roundings =
        static_cast<double>((depth + 8) * depth * 8) * scale + 8.0 * static_cast<double>(key_count);

    const cl::Buffer device_queries = sample.upload(queries), device_keys = sample.upload(keys);
    const cl::Buffer device_values = sample.upload(values), out = sample.output<float>(out_length);
    const cl::Program program = sample.build(kernels::attention, fmt::format("-DDEPTH={}", depth));
    sample.for_each_variant([&](const std::string& way) {
        cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl::Buffer, cl_uint, cl_uint> attend(program, way);
        const auto group = sample.group_size(attend.getKernel(), 64);
        const cl::EnqueueArgs range(sample.queue, cl::NDRange(clkit::round_up(query_count, group)), cl::NDRange(group));
        sample.time(way, clkit::flops(4 * out_length * key_count),
                    [&] { attend(range, device_queries, device_keys, device_values, out, query_count, key_count); });
        sample.verify<float>(out, expected, clkit::Within{2 * roundings * clkit::roundoff<float>});
    });
}

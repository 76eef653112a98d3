#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    // About one value in 16 matches, and a float counts exactly only up to 2^24.
    const auto n = sample.size(1 << 20, 1 << 27);
    const auto values = sample.random<cl_uchar>(n, 0, 15);
    const cl_uchar wanted = values.back();  // so there is a match at any size
    const auto matches = static_cast<cl_uint>(std::ranges::count(values, wanted));
    const cl::Buffer device_values = sample.upload(values);

    const auto count_with = [&]<typename Counter>(const std::string& name, const cl::Program& program,
                                                  Counter expected) {
        const cl::Buffer counter = sample.in_place(std::vector<Counter>{0});
        cl::KernelFunctor<cl::Buffer, cl_uint, cl_uchar, cl::Buffer> count(program, "count");
        const std::size_t group = sample.group_size(count.getKernel(), 256);
        const cl::EnqueueArgs range(sample.queue, cl::NDRange(clkit::round_up(n, group)), cl::NDRange(group));
        sample.time(name, clkit::items(n), [&] { count(range, device_values, n, wanted, counter); });
        sample.verify<Counter>(counter, std::vector{expected});
    };

    sample.for_each_variant([&](const std::string& variant) {
        if (variant == "global") {
            count_with(variant, sample.build(kernels::global_counter), matches);
        } else if (variant == "local") {
            count_with(variant, sample.build({kernels::group_count, kernels::local_counter}), matches);
        } else if (variant == "float") {
            // Sums of quarters are exact, so the order of the additions does not show.
            count_with(variant, sample.build({kernels::group_count, kernels::float_counter}), matches * 0.25F);
        } else {
            sample.require(clkit::Feature::int64_atomics);
            count_with(variant, sample.build(kernels::int64_counter), cl_ulong{matches} * 0x1FFFFFFFF);
        }
    });
    sample.note("{} of {} values are {}", matches, n, wanted);
}

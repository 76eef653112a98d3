#include <clkit/sample.hpp>

#include <numeric>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 18);
    sample.require_room<cl_uint>({n, n});
    auto values = sample.random<cl_uint>(n);

    const cl::Program program = sample.build(kernels::scan);
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl_uint> add_spans(program, "add_spans");
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_uint, cl_uint> scan_spans(program, "scan_spans");
    const auto group = sample.group_size(add_spans.getKernel(), sample.group_size(scan_spans.getKernel(), 256));
    const auto span = clkit::round_up(clkit::divide_up(n, group), group), groups = clkit::divide_up(n, span);

    const cl::Buffer in = sample.upload(values), totals = sample.output<cl_uint>(groups),
                     out = sample.output<cl_uint>(n);
    const cl::EnqueueArgs range(sample.queue, cl::NDRange(groups * group), cl::NDRange(group));
    sample.time("scan", clkit::items(n), [&] {
        add_spans(range, in, totals, n, span);
        scan_spans(range, in, totals, out, n, span);
    });

    std::partial_sum(values.begin(), values.end(), values.begin());  // wraps around, as the kernel does
    sample.verify<cl_uint>(out, values);
}

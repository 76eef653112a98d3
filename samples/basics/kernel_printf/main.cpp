#include <clkit/sample.hpp>

#include <numeric>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(1024);
    sample.require_room<cl_uint>({n, n, n});
    // The driver does the printing, so the only way to keep quiet is to watch a work-item that does not exist.
    const bool is_quiet = sample.text_option("quiet") || sample.text_option("json");
    const cl_uint watched = is_quiet ? n : sample.option("watch", 0, 0, n - 1);

    const auto a = sample.random<cl_uint>(n, 1, 10'000), b = sample.random<cl_uint>(n, 1, 10'000);
    const cl::Buffer device_a = sample.upload(a), device_b = sample.upload(b), divisors = sample.output<cl_uint>(n);

    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_uint> gcd(sample.build(kernels::gcd, "-DDEBUG"), "gcd");
    gcd(cl::EnqueueArgs(sample.queue, cl::NDRange(n)), device_a, device_b, divisors, watched);
    sample.queue.finish();  // the text is only promised once the kernel has ended

    sample.verify<cl_uint>(divisors, [&](std::size_t i) { return std::gcd(a[i], b[i]); });
}

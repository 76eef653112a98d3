// The lesson is squares.cpp. This takes it down both of its paths, with the flags that every sample has.

#include <clkit/sample.hpp>

#include "squares.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 16);
    sample.require_room<cl_uint>({n, n});
    const auto compute_with = [&](const char* loader) {
        return compute_squares(n, loader, sample.info.platform_index, sample.info.index_in_platform);
    };
    std::vector<cl_uint> expected(n);  // a square is the sum of the first odd numbers
    for (cl_uint i = 1; i < n; ++i) expected[i] = expected[i - 1] + 2 * i - 1;

    const Squares without = compute_with("no-such-loader");
    sample.expect(!without.why_not_opencl.empty(), "a missing loader is noticed");
    sample.verify(without.values, expected);
    sample.note("on the host, as {}", without.why_not_opencl);

    // The harness has found this device, so here a fallback would hide a fault.
    const Squares with = compute_with(usual_loader);
    if (!with.why_not_opencl.empty()) throw clkit::Failure("it fell back to the host, as {}", with.why_not_opencl);
    sample.verify(with.values, expected);
    sample.note("on the device, through {}", usual_loader);
}

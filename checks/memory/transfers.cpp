#include "checks/check.hpp"

namespace clkit::checks {
namespace {

void add_checks(Registry& registry) {
    registry.add({.id = "memory/kernel/round_trip",
                  .summary = "write a buffer, add to it in a kernel, and read it",
                  .batch = registry.batch({.name = "memory", .head = kernel_text("memory.cl")}),
                  .body = [](Run& run) {
                      const auto in = run.random.values<cl_uint>(64);
                      const cl::Buffer out = run.output<cl_uint>(in.size());
                      run.launch(run.kernel("add_to"), in.size(), 1, run.upload(in), out, cl_uint{7});
                      run.compare("the sums", run.read<cl_uint>(out), [&](std::size_t i) { return in[i] + 7; });
                  }});
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks

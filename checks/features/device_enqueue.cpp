// Kernels that enqueue kernels.

#include "checks/api.hpp"

namespace clkit::checks {
namespace {

void check_parent([[maybe_unused]] Run& run, [[maybe_unused]] const std::string& kernel) {
#if CL_TARGET_OPENCL_VERSION >= 200
    constexpr cl_queue_properties properties[] = {
        CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
        0};
    cl_int created = CL_SUCCESS;
    const cl::DeviceCommandQueue on_device(
        clCreateCommandQueueWithProperties(run.context(), run.device(), properties, &created));
    succeed("clCreateCommandQueueWithProperties", created);

    constexpr cl_uint count = 64;
    const auto in = run.random.values<cl_uint>(count);
    const cl::Buffer values = run.upload(in), out = run.output<cl_uint>(count), status = run.output<cl_int>(1);
    run.launch(run.kernel(kernel), 1, 1, values, out, count, on_device, status);
    run.compare("what enqueue_kernel returned", run.read<cl_int>(status), std::array{0});
    run.compare("out", run.read<cl_uint>(out), [&](std::size_t i) { return 3 * in[i] + 1; });
#endif
}

void add_checks(Registry& registry) {
    constexpr std::pair<const char*, const char*> parents[] = {
        {"block", "enqueue a block on the default queue"},
        {"wait_for_parent", "a child that waits for its parent's results"},
        {"local_memory", "a child with local memory"},
        {"ranges", "children in two and three dimensions, with an offset"},
        {"events", "order children by a user event, their own events and a marker"},
        {"nested", "a child that enqueues a grandchild"},
        {"queries", "launch a child with the work-group size that the device gives for it"}};
    const Batch* batch = registry.batch({"device enqueue", kernel_text("device_enqueue.cl")});
    for (const auto& [name, summary] : parents) {
        registry.add({std::string("features/device_enqueue/") + name,
                      summary,
                      {{Feature::device_enqueue}},
                      batch,
                      kernel_text("device_enqueue.cl", name),
                      [kernel = name](Run& run) { check_parent(run, kernel); }});
    }
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks

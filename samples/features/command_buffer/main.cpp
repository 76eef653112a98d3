#include <clkit/busy_work.hpp>
#include <clkit/sample.hpp>

#include <memory>

#include "kernels.hpp"

namespace {

// The loader exports no extension functions, so each is asked of the platform. Their types are spelt out because some
// releases of the headers lack them. These five calls are the same in every version of cl_khr_command_buffer.
template <typename Result, typename... Args>
auto find(const clkit::Sample& sample, const char* name) {
    const cl::Platform platform(sample.device.getInfo<CL_DEVICE_PLATFORM>());
    void* function = clGetExtensionFunctionAddressForPlatform(platform(), name);
    if (function == nullptr) throw clkit::Failure("the driver advertises command buffers, and has no {}", name);
    return reinterpret_cast<Result(CL_API_CALL*)(Args...)>(function);
}

void check(cl_int status, const char* call) {
    if (status != CL_SUCCESS) throw cl::Error(status, call);
}

}  // namespace

void run(clkit::Sample& sample) {
    using Sizes = const std::size_t*;
    using Queues = const cl_command_queue*;
    const auto create = find<void*, cl_uint, Queues, const void*, cl_int*>(sample, "clCreateCommandBufferKHR");
    const auto record = find<cl_int, void*, cl_command_queue, const void*, cl_kernel, cl_uint, Sizes, Sizes, Sizes,
                             cl_uint, const cl_uint*, cl_uint*, void*>(sample, "clCommandNDRangeKernelKHR");
    const auto finalize = find<cl_int, void*>(sample, "clFinalizeCommandBufferKHR");
    const auto replay =
        find<cl_int, cl_uint, Queues, void*, cl_uint, const cl_event*, cl_event*>(sample, "clEnqueueCommandBufferKHR");
    const auto release = find<cl_int, void*>(sample, "clReleaseCommandBufferKHR");

    const auto n = sample.size(256), launches = sample.size_y(100, 1 << 14);
    const auto values = sample.random<cl_uint>(n);
    const cl::Buffer data = sample.in_place(values);

    // The launches alternate between one step and two. Each has a kernel object of its own, because some drivers take
    // the arguments at the replay and not, as they should, at the recording.
    const cl::Program program = sample.build(kernels::busy_work);
    cl::Kernel work[] = {{program, "busy_work"}, {program, "busy_work"}};
    for (cl_uint k = 0; k < 2; ++k) {
        work[k].setArg(0, data);
        work[k].setArg(1, data);
        work[k].setArg(2, k + 1);
    }

    // A device may want a particular kind of queue for this.
    constexpr cl_device_info required_queue_properties = 0x12AA;
    cl_command_queue_properties properties = 0;
    sample.device.getInfo(required_queue_properties, &properties);
    const cl::CommandQueue queue(sample.context, sample.device, properties);

    cl_int status = CL_SUCCESS;
    const std::unique_ptr<void, decltype(release)> recording(create(1, &queue(), nullptr, &status), release);
    check(status, "clCreateCommandBufferKHR");
    cl_uint previous = 0;  // a sync point, which is to a recorded command what an event is to an enqueued one
    for (std::size_t k = 0; k < launches; ++k) {
        cl_uint done = 0;
        check(record(recording.get(), nullptr, nullptr, work[k % 2](), 1, nullptr, &n, nullptr, k > 0 ? 1 : 0,
                     k > 0 ? &previous : nullptr, &done, nullptr),
              "clCommandNDRangeKernelKHR");
        previous = done;
    }
    check(finalize(recording.get()), "clFinalizeCommandBufferKHR");

    sample.for_each_variant([&](const std::string& way) {
        sample.time(way, clkit::items(launches, "launch"), [&] {
            if (way == "replayed") {
                check(replay(0, nullptr, recording.get(), 0, nullptr, nullptr), "clEnqueueCommandBufferKHR");
                queue.finish();
                return;
            }
            for (std::size_t k = 0; k < launches; ++k) sample.queue.enqueueNDRangeKernel(work[k % 2], cl::NullRange, n);
        });
        sample.verify<cl_uint>(data, clkit::BusyWorkResult(launches + launches / 2).of(values));
    });
}

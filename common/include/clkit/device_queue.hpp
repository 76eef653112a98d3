#pragma once

#include <clkit/target.hpp>

namespace clkit {

// The queue that get_default_queue() gives to kernels, for as long as the result lives. It is as large as the device
// allows, within reason, because enqueue_kernel fails when it is full.
inline cl::DeviceCommandQueue default_device_queue(const Target& target) {
    const cl_uint size = std::min<cl_uint>(target.device.getInfo<CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE>(), 1 << 23);
    return cl::DeviceCommandQueue::makeDefault(target.context, target.device, size);
}

}  // namespace clkit

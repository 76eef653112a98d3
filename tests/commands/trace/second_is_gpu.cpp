// A loader layer under which a platform's second device claims to be a GPU.

#include "faults/layer.hpp"

void plant_faults(cl_icd_dispatch& calls, std::string_view /*fault*/) {
    calls.clGetDeviceInfo = [](cl_device_id device, cl_device_info query, size_t size, void* value, size_t* used) {
        const cl_int status = driver.clGetDeviceInfo(device, query, size, value, used);
        if (query != CL_DEVICE_TYPE || value == nullptr) return status;
        cl_device_id devices[2]{};
        driver.clGetDeviceIDs(nullptr, CL_DEVICE_TYPE_ALL, 2, devices, nullptr);
        if (device == devices[1]) *static_cast<cl_device_type*>(value) = CL_DEVICE_TYPE_GPU;
        return status;
    };
}
